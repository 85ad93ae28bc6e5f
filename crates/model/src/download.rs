//! The one thing that Mempane ever fetches, and only when the owner asks.

use std::{
    error::Error,
    fs::{self, File},
    io::{Read, Write},
    path::Path,
    time::Duration,
};

use futures_util::TryStreamExt;
use hf_hub::{HFClient, split_id};
use mempane_protocol::{ModelName, Result, errors};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use tokio::time::timeout;

use crate::published::{Published, published};

const LONGEST_SILENCE: Duration = Duration::from_secs(120);

/// Given none, `hf-hub` sends the token of the user's own account. This one is no valid header, so none is sent.
const NO_TOKEN: &str = "\n";

pub fn sha256(path: &Path) -> std::io::Result<String> {
    let mut file = File::open(path)?;
    let mut hash = Sha256::new();
    let mut buffer = vec![0; 1 << 18];
    while let length @ 1.. = file.read(&mut buffer)? {
        hash.update(&buffer[..length]);
    }
    Ok(hex::encode(hash.finalize()))
}

fn is_intact(path: &Path, expected: &str) -> bool {
    sha256(path).is_ok_and(|sum| sum == expected)
}

/// Fetches the files that are missing or damaged. `progress` goes from 0 to 1.
pub fn install(models: &Path, name: ModelName, mut progress: impl FnMut(f64)) -> Result<()> {
    let model = published(name);
    let folder = crate::folder(models, name);
    let total: u64 = model.files.iter().map(|(.., size)| size).sum();
    let mut done = 0;
    for (file, sha256, size) in model.files {
        let path = folder.join(file);
        if is_intact(&path, sha256) {
            continue;
        }
        let advance = |bytes| {
            done += bytes;
            progress(done as f64 / total as f64);
        };
        let fetched = fetch(&model, file, size, &folder, advance)
            .map_err(|error| errors::cannot_download(file, model.repository, error))?;
        if !is_intact(fetched.path(), sha256) {
            return Err(errors::checksum_wrong(file, model.repository));
        }
        fetched.persist(path).map_err(|error| errors::cannot_download(file, model.repository, error))?;
    }
    Ok(())
}

/// Under a name of its own, since several data folders share one folder of models. It stops once it has `size` bytes.
#[tokio::main]
async fn fetch(
    model: &Published,
    file: &str,
    size: u64,
    folder: &Path,
    mut advance: impl FnMut(u64),
) -> Result<NamedTempFile, Box<dyn Error>> {
    fs::create_dir_all(folder)?;
    let mut fetched = NamedTempFile::with_suffix_in(".partial", folder)?;
    let (owner, name) = split_id(model.repository);
    let repository = HFClient::builder().token(NO_TOKEN).retry_max_attempts(1).build()?.model(owner, name);
    let request = repository.download_file_stream().filename(file).revision(model.revision).send();
    let (_, mut pieces) = timeout(LONGEST_SILENCE, request).await??;
    let mut length = 0;
    while length < size
        && let Some(piece) = timeout(LONGEST_SILENCE, pieces.try_next()).await??
    {
        fetched.write_all(&piece)?;
        length += piece.len() as u64;
        advance(piece.len() as u64);
    }
    Ok(fetched)
}
