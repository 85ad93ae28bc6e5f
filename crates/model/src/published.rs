//! The models that Mempane offers.

use mempane_protocol::ModelName;

pub struct Published {
    pub repository: &'static str,
    /// The commit whose files these are.
    pub revision: &'static str,
    /// Each file with its SHA-256 and its size.
    pub files: [(&'static str, &'static str, u64); 3],
    /// What it was trained to see before a query, and before a text.
    pub prefixes: [&'static str; 2],
    /// As far as it was trained.
    pub most_tokens: usize,
}

pub fn published(name: ModelName) -> Published {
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
            most_tokens: 256,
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
            most_tokens: 128,
        },
    }
}
