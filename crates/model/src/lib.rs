//! Sentence models of the BERT family: fetched on request, and run in this process on the CPU.

mod bert;
mod download;

use mempane_protocol::errors;
use std::path::{Path, PathBuf};

pub use download::install;
use mempane_protocol::{Error, ModelName, Result};
use tokenizers::{Tokenizer, TruncationParams};

const MOST_TOKENS: usize = 256;
const MOST_BYTES: usize = 4_096;

struct Published {
    repository: &'static str,
    /// The commit whose files these are.
    revision: &'static str,
    /// Each file with its SHA-256 and its size.
    files: [(&'static str, &'static str, u64); 3],
    /// What it was trained to see before a query, and before a text.
    prefixes: [&'static str; 2],
    scale: Scale,
}

/// The similarity of unrelated texts, and of texts that are surely related. Models differ a lot in this.
#[derive(Clone, Copy)]
pub struct Scale {
    pub unrelated: f32,
    pub related: f32,
}

/// They show the scale of a model that is not known.
const UNRELATED_PROBES: [&str; 4] = [
    "The bridge is closed for repairs.",
    "She plays the oboe.",
    "Rice needs twice its volume of water.",
    "The query has no index.",
];
const USUAL_SCALE: Scale = Scale { unrelated: 0.1, related: 0.45 };

fn published(name: ModelName) -> Published {
    match name {
        ModelName::English => Published {
            repository: "intfloat/e5-small-v2",
            revision: "ffb93f3bd4047442299a41ebb6fa998a38507c52",
            files: [
                ("config.json", "5dfb0363cd0243be179c03bcaafd1542d0fbb95e8cbcf575fff3e229342adc2f", 615),
                (
                    "tokenizer.json",
                    "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
                    711_396,
                ),
                (
                    "model.safetensors",
                    "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
                    133_466_304,
                ),
            ],
            prefixes: ["query: ", "passage: "],
            scale: Scale { unrelated: 0.72, related: 0.82 },
        },
        ModelName::Multilingual => Published {
            repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
            files: [
                ("config.json", "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e", 645),
                (
                    "tokenizer.json",
                    "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
                    9_081_518,
                ),
                (
                    "model.safetensors",
                    "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
                    470_641_600,
                ),
            ],
            prefixes: ["", ""],
            scale: USUAL_SCALE,
        },
    }
}

pub struct Encoder {
    tokenizer: Tokenizer,
    bert: bert::Bert,
    prefixes: [&'static str; 2],
    pub scale: Scale,
}

fn unusable(folder: &Path, problem: impl std::fmt::Display) -> Error {
    errors::model_unusable(folder.display(), problem)
}

pub fn folder(models: &Path, name: ModelName) -> PathBuf {
    models.join(name.as_str())
}

impl Encoder {
    /// `model` is a published model's name, or a folder with `config.json`, `tokenizer.json` and `model.safetensors`.
    pub fn load(models: &Path, model: &str) -> Result<Self> {
        let name = model.parse::<ModelName>().ok();
        let folder = name.map_or(model.into(), |name| folder(models, name));
        let known = name.map(published);
        if let Some((file, ..)) = known
            .iter()
            .flat_map(|known| known.files)
            .find(|(file, sum, _)| !download::is_intact(&folder.join(file), sum))
        {
            return Err(unusable(&folder, format!("{file} fails its checksum")));
        }
        let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json"))
            .map_err(|error| unusable(&folder, format!("tokenizer.json: {error}")))?;
        let truncation = Some(TruncationParams { max_length: MOST_TOKENS, ..Default::default() });
        tokenizer.with_padding(None).with_truncation(truncation).map_err(|error| unusable(&folder, error))?;
        let (prefixes, scale) = known.map_or((["", ""], USUAL_SCALE), |known| (known.prefixes, known.scale));
        let mut encoder = Self {
            tokenizer,
            bert: bert::Bert::load(&folder).map_err(|problem| unusable(&folder, problem))?,
            prefixes,
            scale,
        };
        let probes = encoder.encode_texts(&UNRELATED_PROBES).map_err(|error| unusable(&folder, error))?;
        if name.is_none() {
            let similarities =
                probes.windows(2).map(|pair| pair[0].iter().zip(&pair[1]).map(|(a, b)| a * b).sum::<f32>());
            let unrelated = similarities.sum::<f32>() / (probes.len() - 1) as f32;
            encoder.scale = Scale { unrelated, related: unrelated + 0.4 * (1.0 - unrelated) };
        }
        Ok(encoder)
    }

    pub fn encode_query(&self, query: &str) -> Result<Vec<f32>> {
        Ok(self.encode(self.prefixes[0], &[query])?.remove(0))
    }

    pub fn encode_texts(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        self.encode(self.prefixes[1], texts)
    }

    /// Vectors of length 1.
    fn encode(&self, prefix: &str, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let tokens = |text: &&str| {
            self.tokenizer
                .encode(format!("{prefix}{}", &text[..text.floor_char_boundary(MOST_BYTES)]), true)
                .map(|encoded| encoded.get_ids().to_vec())
        };
        let sequences = texts
            .iter()
            .map(tokens)
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| errors::model_cannot_read())?;
        self.bert.embed(&sequences).map_err(|_| errors::model_cannot_read())
    }
}
