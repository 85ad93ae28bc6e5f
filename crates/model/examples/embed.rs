//! Prints a model's own vectors for the texts on stdin, as JSON. The tests compare them with the reference
//! implementation's.

use std::{error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("Name the model's folder.")?;
    let texts: Vec<String> = serde_json::from_reader(std::io::stdin())?;
    let encoder = mempane_model::Encoder::load(Path::new(""), &folder)?;
    let vectors = encoder.embed("", &Vec::from_iter(texts.iter().map(String::as_str)))?;
    Ok(serde_json::to_writer(std::io::stdout(), &vectors)?)
}
