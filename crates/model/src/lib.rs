//! Sentence models of the BERT family: fetched on request, and run in this process on the CPU, by `rten`.

mod download;
mod network;
mod onnx;
mod published;
mod typical;
mod weights;

use std::path::{Path, PathBuf};

use mempane_protocol::{Error, ModelName, Result, errors};
use tokenizers::{Tokenizer, TruncationParams};

pub use self::download::install;
use self::{network::Network, published::published};

/// Rises when the same model would give a memory other vectors.
const ENCODING: u32 = 2;
const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
const USUAL_TOKENS: usize = 256;
const MOST_BYTES: usize = 4_096;

/// A model may treat queries and texts differently.
struct Side {
    prefix: &'static str,
    typical: Vec<f32>,
}

pub struct Encoder {
    tokenizer: Tokenizer,
    network: Network,
    queries: Side,
    texts: Side,
    /// Vectors can be compared only if this was the same for both.
    pub edition: String,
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
        let mut edition = ENCODING.to_string();
        for file in FILES {
            let sum = download::sha256(&folder.join(file))
                .map_err(|error| unusable(&folder, format!("{file}: {error}")))?;
            if known.as_ref().is_some_and(|known| known.files.iter().all(|(_, expected, _)| *expected != sum))
            {
                return Err(unusable(&folder, format!("{file} fails its checksum")));
            }
            edition += &sum;
        }
        let (prefixes, most_tokens) =
            known.map_or((["", ""], USUAL_TOKENS), |known| (known.prefixes, known.most_tokens));
        let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json"))
            .map_err(|error| unusable(&folder, format!("tokenizer.json: {error}")))?;
        let truncation = Some(TruncationParams { max_length: most_tokens, ..Default::default() });
        tokenizer.with_padding(None).with_truncation(truncation).map_err(|error| unusable(&folder, error))?;
        let network = Network::load(&folder, most_tokens).map_err(|problem| unusable(&folder, problem))?;
        let [queries, texts] = prefixes.map(|prefix| Side { prefix, typical: vec![] });
        let mut encoder = Self { tokenizer, network, queries, texts, edition };
        let typical_of = |side: &Side, samples: &[&str]| {
            let vectors = encoder.embed(side.prefix, samples).map_err(|error| unusable(&folder, error))?;
            Ok::<_, Error>(typical::mean(&vectors))
        };
        (encoder.queries.typical, encoder.texts.typical) =
            (typical_of(&encoder.queries, &typical::QUERIES)?, typical_of(&encoder.texts, &typical::TEXTS)?);
        Ok(encoder)
    }

    pub fn encode_query(&self, query: &str) -> Result<Vec<f32>> {
        Ok(self.encode(&self.queries, &[query])?.remove(0))
    }

    pub fn encode_texts(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        self.encode(&self.texts, texts)
    }

    fn encode(&self, side: &Side, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        Ok(self
            .embed(side.prefix, texts)?
            .iter()
            .map(|vector| typical::without(&side.typical, vector))
            .collect())
    }

    /// The model's own vectors, of length 1.
    pub fn embed(&self, prefix: &str, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let tokens = |text: &&str| {
            self.tokenizer
                .encode_fast(format!("{prefix}{}", &text[..text.floor_char_boundary(MOST_BYTES)]), true)
        };
        let encoded = texts
            .iter()
            .map(tokens)
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| errors::model_cannot_read())?;
        let ids: Vec<_> = encoded.iter().map(|text| text.get_ids()).collect();
        self.network.embed(&ids).map_err(|_| errors::model_cannot_read())
    }
}
