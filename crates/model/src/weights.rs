//! A BERT model's `config.json` and `model.safetensors`. Tensors are read as they are needed, so that the table of word
//! vectors, which is most of a multilingual model, can stay on disk.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

use safetensors::tensor::{Dtype, Metadata, TensorInfo};

pub type Result<T> = std::result::Result<T, String>;

const LONGEST_HEADER: u64 = 1 << 24;

#[derive(serde::Deserialize)]
pub struct Config {
    model_type: String,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub layer_norm_eps: f32,
}

impl Config {
    pub fn read(folder: &Path) -> Result<Self> {
        let config = std::fs::read(folder.join("config.json"))
            .and_then(|json| Ok(serde_json::from_slice::<Self>(&json)?))
            .map_err(|error| format!("config.json: {error}"))?;
        if config.model_type != "bert"
            || config.hidden_size.checked_rem(config.num_attention_heads) != Some(0)
        {
            return Err("it is not a BERT model".into());
        }
        Ok(config)
    }
}

pub struct Weights {
    file: Mutex<File>,
    index: Metadata,
    start: usize,
}

impl Weights {
    pub fn open(folder: &Path) -> Result<Self> {
        let open = || {
            let mut file = File::open(folder.join("model.safetensors"))?;
            let mut length = [0; 8];
            let mut header = Vec::new();
            file.read_exact(&mut length)?;
            (&mut file).take(u64::from_le_bytes(length).min(LONGEST_HEADER)).read_to_end(&mut header)?;
            let index = serde_json::from_slice(&header)?;
            std::io::Result::Ok(Self { index, start: length.len() + header.len(), file: Mutex::new(file) })
        };
        open().map_err(|error| format!("model.safetensors: {error}"))
    }

    /// Some rows of a tensor with this many columns, one after the other.
    pub fn rows(&self, name: &str, rows: std::ops::Range<usize>, columns: usize) -> Result<Vec<f32>> {
        let tensor = self.index.info(name).or(self.index.info(&format!("bert.{name}")));
        let fits = |tensor: &&TensorInfo| {
            tensor.dtype == Dtype::F32
                && tensor.shape.last() == Some(&columns)
                && tensor.shape.iter().product::<usize>() >= rows.end * columns
        };
        let tensor =
            tensor.filter(fits).ok_or_else(|| format!("{name} is missing, or has another shape or type"))?;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; size_of::<f32>() * rows.len() * columns];
        let at = self.start + tensor.data_offsets.0 + size_of::<f32>() * rows.start * columns;
        file.seek(SeekFrom::Start(at as u64))
            .and_then(|_| file.read_exact(&mut bytes))
            .map_err(|error| format!("{name}: {error}"))?;
        Ok(bytes.as_chunks().0.iter().map(|value| f32::from_le_bytes(*value)).collect())
    }
}
