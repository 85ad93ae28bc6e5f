//! The one thing that Mempane ever fetches, and only when the owner asks.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
    time::Duration,
};

use mempane_protocol::{ModelName, Result, errors};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

fn copy_hashing(
    mut from: impl Read,
    to: &mut impl Write,
    mut progress: impl FnMut(u64),
) -> io::Result<String> {
    let (mut hash, mut buffer) = (Sha256::new(), vec![0; 1 << 18]);
    while let length @ 1.. = from.read(&mut buffer)? {
        hash.update(&buffer[..length]);
        to.write_all(&buffer[..length])?;
        progress(length as u64);
    }
    Ok(hex::encode(hash.finalize()))
}

pub fn is_intact(file: &Path, sha256: &str) -> bool {
    File::open(file).and_then(|file| copy_hashing(file, &mut io::sink(), drop)).is_ok_and(|sum| sum == sha256)
}

/// Fetches the files that are missing or damaged. `progress` goes from 0 to 1.
pub fn install(models: &Path, name: ModelName, mut progress: impl FnMut(f64)) -> Result<()> {
    let (model, folder) = (crate::published(name), crate::folder(models, name));
    let hub = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let patience = |minutes: u64| Some(Duration::from_secs(60 * minutes));
    let agent = ureq::config::Config::builder()
        .tls_config(tls)
        .timeout_connect(patience(1))
        .timeout_recv_body(patience(120))
        .build()
        .new_agent();
    let (total, mut done) = (model.files.iter().map(|(.., size)| size).sum::<u64>(), 0);
    for (file, sha256, size) in
        model.files.into_iter().filter(|(file, sha256, _)| !is_intact(&folder.join(file), sha256))
    {
        // Several data folders share one folder of models.
        let partial = folder.join(format!("{file}.{}.partial", std::process::id()));
        let mut fetch = || -> Result<(), Box<dyn std::error::Error>> {
            fs::create_dir_all(&folder)?;
            let body = agent
                .get(format!("{hub}/{}/resolve/main/{file}", model.repository))
                .call()?
                .into_body()
                .into_reader();
            let sum = copy_hashing(body.take(size), &mut File::create(&partial)?, |bytes| {
                done += bytes;
                progress(done as f64 / total as f64);
            })?;
            if sum == sha256 {
                Ok(fs::rename(&partial, folder.join(file))?)
            } else {
                Err("it fails its checksum".into())
            }
        };
        fetch().map_err(|error| {
            let _ = fs::remove_file(&partial);
            errors::cannot_download(file, model.repository, error)
        })?;
    }
    Ok(())
}
