//! BERT's encoder with mean pooling, on `ndarray`. The table of word vectors is most of a multilingual model,
//! so it stays on disk, and only the rows that a text needs are read.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

use ndarray::{Array1, Array2, Axis, AxisDescription, Slice};
use safetensors::tensor::{Dtype, Metadata};

type Result<T> = std::result::Result<T, String>;

#[derive(serde::Deserialize)]
struct Config {
    model_type: String,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
}

struct Weights {
    file: Mutex<File>,
    index: Metadata,
    start: usize,
}

impl Weights {
    fn open(path: &Path) -> std::io::Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        let mut header = Vec::new();
        file.read_exact(&mut length)?;
        (&mut file).take(u64::from_le_bytes(length).min(1 << 24)).read_to_end(&mut header)?;
        Ok(Self { index: serde_json::from_slice(&header)?, start: 8 + header.len(), file: Mutex::new(file) })
    }

    /// Rows of a tensor with this many columns, from the given one on.
    fn rows(&self, name: &str, first: usize, shape: (usize, usize)) -> Result<Array2<f32>> {
        let tensor = self.index.info(name).or(self.index.info(&format!("bert.{name}")));
        let fits = |tensor: &&safetensors::tensor::TensorInfo| {
            tensor.dtype == Dtype::F32
                && tensor.shape.last() == Some(&shape.1)
                && tensor.shape.iter().product::<usize>() >= (first + shape.0) * shape.1
        };
        let tensor = tensor.filter(fits).ok_or(format!("{name} is missing, or has another shape or type"))?;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; 4 * shape.0 * shape.1];
        let at = self.start + tensor.data_offsets.0 + 4 * first * shape.1;
        file.seek(SeekFrom::Start(at as u64))
            .and_then(|_| file.read_exact(&mut bytes))
            .map_err(|error| format!("{name}: {error}"))?;
        let values = bytes.as_chunks().0.iter().map(|value| f32::from_le_bytes(*value));
        Array2::from_shape_vec(shape, values.collect()).map_err(|error| error.to_string())
    }

    fn vector(&self, name: &str, length: usize) -> Result<Array1<f32>> {
        Ok(self.rows(name, 0, (1, length))?.remove_axis(Axis(0)))
    }

    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Linear> {
        let weight = self
            .rows(&format!("{name}.weight"), 0, (outputs, inputs))?
            .reversed_axes()
            .as_standard_layout()
            .into_owned();
        Ok(Linear { weight, bias: self.vector(&format!("{name}.bias"), outputs)? })
    }

    fn norm(&self, name: &str, config: &Config) -> Result<Norm> {
        let part = |part| self.vector(&format!("{name}.LayerNorm.{part}"), config.hidden_size);
        Ok(Norm { weight: part("weight")?, bias: part("bias")?, epsilon: config.layer_norm_eps })
    }
}

struct Linear {
    weight: Array2<f32>,
    bias: Array1<f32>,
}

impl Linear {
    fn apply(&self, input: &Array2<f32>) -> Array2<f32> {
        input.dot(&self.weight) + &self.bias
    }
}

struct Norm {
    weight: Array1<f32>,
    bias: Array1<f32>,
    epsilon: f32,
}

impl Norm {
    fn apply(&self, mut input: Array2<f32>) -> Array2<f32> {
        for mut row in input.rows_mut() {
            row -= row.mean().unwrap_or(0.0);
            row /= (row.dot(&row) / row.len() as f32 + self.epsilon).sqrt();
        }
        input * &self.weight + &self.bias
    }
}

/// By the usual approximation with tanh, written with one exponential.
fn gelu(x: f32) -> f32 {
    x / (1.0 + (-1.595_769 * (x + 0.044_715 * x * x * x)).exp())
}

struct Layer {
    attend: [Linear; 3],
    merge: Linear,
    widen: Linear,
    narrow: Linear,
    norms: [Norm; 2],
}

impl Layer {
    /// The rows of several sequences lie one after the other, so that nothing needs padding.
    fn apply(&self, input: Array2<f32>, sequences: &[std::ops::Range<usize>], heads: usize) -> Array2<f32> {
        let [queries, keys, values] = self.attend.each_ref().map(|linear| linear.apply(&input));
        let mut attended = Array2::zeros(input.raw_dim());
        let width = input.ncols() / heads;
        for (rows, head) in sequences.iter().flat_map(|rows| (0..heads).map(move |head| (rows, head))) {
            let bounds = [rows.clone(), head * width..(head + 1) * width];
            let part = |axis: AxisDescription| Slice::from(bounds[axis.axis.index()].clone());
            let mut weights =
                queries.slice_each_axis(part).dot(&keys.slice_each_axis(part).t()) / (width as f32).sqrt();
            for mut row in weights.rows_mut() {
                let most = row.fold(f32::MIN, |most, weight| most.max(*weight));
                row.mapv_inplace(|weight| (weight - most).exp());
                row /= row.sum();
            }
            attended.slice_each_axis_mut(part).assign(&weights.dot(&values.slice_each_axis(part)));
        }
        let hidden = self.norms[0].apply(self.merge.apply(&attended) + input);
        self.norms[1].apply(self.narrow.apply(&self.widen.apply(&hidden).mapv_into(gelu)) + hidden)
    }
}

pub struct Bert {
    config: Config,
    weights: Weights,
    /// For each position, with the one token type that is used.
    positions: Array2<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn load(folder: &Path) -> Result<Self> {
        let config = std::fs::read(folder.join("config.json"))
            .and_then(|json| Ok(serde_json::from_slice::<Config>(&json)?));
        let config = config.map_err(|error| format!("config.json: {error}"))?;
        let hidden = config.hidden_size;
        let wide = config.intermediate_size;
        if config.model_type != "bert" || hidden.checked_rem(config.num_attention_heads) != Some(0) {
            return Err("it is not a BERT model".into());
        }
        let weights = Weights::open(&folder.join("model.safetensors"))
            .map_err(|error| format!("model.safetensors: {error}"))?;
        let layer = |number| {
            let linear = |name: &str, inputs, outputs| {
                weights.linear(&format!("encoder.layer.{number}.{name}"), inputs, outputs)
            };
            let norm = |name: &str| weights.norm(&format!("encoder.layer.{number}.{name}"), &config);
            let attend = |name: &str| linear(&format!("attention.self.{name}"), hidden, hidden);
            Ok(Layer {
                attend: [attend("query")?, attend("key")?, attend("value")?],
                merge: linear("attention.output.dense", hidden, hidden)?,
                widen: linear("intermediate.dense", hidden, wide)?,
                narrow: linear("output.dense", wide, hidden)?,
                norms: [norm("attention.output")?, norm("output")?],
            })
        };
        let layers = (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?;
        let positions =
            weights.rows("embeddings.position_embeddings.weight", 0, (crate::MOST_TOKENS, hidden))?
                + weights.vector("embeddings.token_type_embeddings.weight", hidden)?;
        Ok(Self { norm: weights.norm("embeddings", &config)?, positions, layers, weights, config })
    }

    pub fn embed(&self, sequences: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let mut hidden = Array2::zeros((0, self.config.hidden_size));
        let mut ranges = Vec::new();
        for tokens in sequences {
            ranges.push(hidden.nrows()..hidden.nrows() + tokens.len());
            for (token, position) in tokens.iter().zip(self.positions.rows()) {
                let word = self.weights.rows(
                    "embeddings.word_embeddings.weight",
                    *token as usize,
                    (1, self.config.hidden_size),
                )?;
                hidden.push_row((&word.row(0) + &position).view()).map_err(|error| error.to_string())?;
            }
        }
        let hidden = self.layers.iter().fold(self.norm.apply(hidden), |hidden, layer| {
            layer.apply(hidden, &ranges, self.config.num_attention_heads)
        });
        let pooled = |rows: std::ops::Range<usize>| {
            let sum = hidden.slice_axis(Axis(0), rows.into()).sum_axis(Axis(0));
            (&sum / sum.dot(&sum).sqrt().max(1e-9)).to_vec()
        };
        Ok(ranges.into_iter().map(pooled).collect())
    }
}
