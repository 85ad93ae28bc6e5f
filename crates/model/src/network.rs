//! From tokens to one vector for each text, in batches.

use std::{error::Error, path::Path};

use rten::{ModelOptions, Value};

use crate::{
    onnx,
    weights::{Config, Result, Weights},
};

/// With its padding. Larger batches are no faster, and a query has to wait for the one that runs.
const TOKENS_PER_BATCH: usize = 512;

pub struct Network {
    model: rten::Model,
    weights: Weights,
    dimensions: usize,
    /// For each position, with the one token type that is used.
    positions: Vec<f32>,
}

impl Network {
    pub fn load(folder: &Path, most_tokens: usize) -> Result<Self> {
        let config = Config::read(folder)?;
        let weights = Weights::open(folder)?;
        let dimensions = config.hidden_size;
        let model = ModelOptions::with_all_ops()
            .prepack_weights(true)
            .load(onnx::describe(&config, &weights)?)
            .map_err(|error| error.to_string())?;
        let mut positions =
            weights.rows("embeddings.position_embeddings.weight", 0..most_tokens, dimensions)?;
        let token_type = weights.rows("embeddings.token_type_embeddings.weight", 0..1, dimensions)?;
        positions.iter_mut().zip(token_type.iter().cycle()).for_each(|(sum, value)| *sum += value);
        Ok(Self { model, weights, dimensions, positions })
    }

    /// Vectors of length 1, in the order of the texts. Texts of like length share a batch, so that little is padding.
    pub fn embed(&self, texts: &[&[u32]]) -> Result<Vec<Vec<f32>>> {
        let mut by_length: Vec<usize> = (0..texts.len()).collect();
        by_length.sort_by_key(|at| std::cmp::Reverse(texts[*at].len()));
        let mut vectors = vec![vec![]; texts.len()];
        let mut rest = by_length.as_slice();
        while let Some(longest) = rest.first().map(|at| texts[*at].len().max(1)) {
            let batch;
            (batch, rest) = rest.split_at((TOKENS_PER_BATCH / longest).clamp(1, rest.len()));
            let tokens: Vec<_> = batch.iter().map(|at| texts[*at]).collect();
            let embedded = self.embed_batch(&tokens, longest).map_err(|error| error.to_string())?;
            batch.iter().zip(embedded).for_each(|(at, vector)| vectors[*at] = vector);
        }
        Ok(vectors)
    }

    fn embed_batch(
        &self,
        texts: &[&[u32]],
        length: usize,
    ) -> std::result::Result<Vec<Vec<f32>>, Box<dyn Error>> {
        let mut inputs = Vec::with_capacity(texts.len() * length * self.dimensions);
        let mut mask = Vec::new();
        for tokens in texts {
            for (token, position) in tokens.iter().zip(self.positions.chunks(self.dimensions)) {
                let row = *token as usize;
                let word =
                    self.weights.rows("embeddings.word_embeddings.weight", row..row + 1, self.dimensions)?;
                inputs.extend(word.iter().zip(position).map(|(word, position)| word + position));
            }
            mask.extend((0..length).map(|at| i32::from(at < tokens.len())));
            inputs.resize(mask.len() * self.dimensions, 0.0);
        }
        let inputs = vec![
            (
                self.model.node_id(onnx::TOKENS)?,
                Value::from_shape([texts.len(), length, self.dimensions], inputs)?.into(),
            ),
            (self.model.node_id(onnx::MASK)?, Value::from_shape([texts.len(), length], mask)?.into()),
        ];
        let [output] = self.model.run_n(inputs, [self.model.output_ids()[0]], None)?;
        let (_, hidden) = output.into_shape_vec::<f32, 3>()?;
        let by_text = hidden.chunks(length * self.dimensions).zip(texts);
        Ok(by_text.map(|(hidden, tokens)| self.pooled(&hidden[..tokens.len() * self.dimensions])).collect())
    }

    /// The mean of the tokens' vectors, brought to length 1.
    fn pooled(&self, hidden: &[f32]) -> Vec<f32> {
        let mut sum = vec![0.0; self.dimensions];
        for token in hidden.chunks(self.dimensions) {
            sum.iter_mut().zip(token).for_each(|(sum, value)| *sum += value);
        }
        let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        sum.into_iter().map(|value| value / length).collect()
    }
}
