use anyhow::{Result, ensure};
use serde_json::json;

use crate::{data::Data, medians, milliseconds, ratio, row, service::Service};

const LARGE: usize = 100_000;
const HOSTILE_BYTES: usize = 500_000_000;

/// A smaller file is an even sample of the large one, whose first records are plainer than the rest.
/// Returns the time, and the service's highest resident memory.
fn import(data: &Data, size: usize) -> Result<(f64, f64)> {
    let mut service = Service::start()?;
    service.project("imported")?;
    let file = service.save_records(data.texts(0..LARGE)?.iter().step_by(LARGE / size))?;
    let time = milliseconds(|| {
        let report = service.import("imported", &file)?;
        let counted: u64 = ["stored", "duplicate", "held", "refused"]
            .iter()
            .filter_map(|outcome| report[outcome].as_u64())
            .sum();
        ensure!(counted == size as u64, "{counted} of {size} records arrived");
        Ok(())
    })?;
    Ok((time, service.megabytes("VmHWM")?))
}

/// Previews a file for some seconds, and cancels. Returns the highest resident memory, and the time that cancelling took.
fn preview_and_cancel(name: &str, [start, piece]: [&str; 2]) -> Result<(f64, f64)> {
    let mut service = Service::start()?;
    service.project("imported")?;
    let path = service.home.folder().join(name);
    std::fs::write(&path, start.to_owned() + &piece.repeat(HOSTILE_BYTES / piece.len()))?;
    let job = service.call("import.start", json!({"path": path, "project": "imported", "dry_run": true}))?;
    std::thread::sleep(std::time::Duration::from_secs(5));
    let time = milliseconds(|| service.call("import.cancel", job.clone()))?;
    let report = service.call("import.status", job)?;
    ensure!(report["state"] == "cancelled" || report["state"] == "done", "{name}: {}", report["failure"]);
    Ok((service.megabytes("VmHWM")?, time))
}

fn hostile_files() -> Result<()> {
    let shapes = [
        ("items.md", ["", "- a\n"]),
        ("lines.txt", ["", "A.\n"]),
        ("rows.csv", ["text,tags\n", "a,b\n"]),
        ("strings.json", ["[", "\"a\","]),
        ("lines.jsonl", ["", "{\"text\":\"a\"}\n"]),
        ("one-line.txt", ["", "a "]),
    ];
    let mut megabytes = 0.0_f64;
    let mut time = 0.0_f64;
    for (name, shape) in shapes {
        let (own_megabytes, own_time) = preview_and_cancel(name, shape)?;
        megabytes = megabytes.max(own_megabytes);
        time = time.max(own_time);
    }
    row(
        "Its highest while previewing 500 MB of one-letter records",
        format!("{megabytes:.0} MB"),
        "under 300 MB",
    );
    row("The slowest cancel of those", format!("{time:.0} ms"), "under 1 s");
    Ok(())
}

pub fn run(data: &Data) -> Result<()> {
    let [small, large, megabytes] = medians(3, |_| {
        let (small, _) = import(data, LARGE / 10)?;
        let (large, megabytes) = import(data, LARGE)?;
        Ok([small, large, megabytes])
    })?;
    row("Importing 100,000 records, against 10,000", ratio(large, small), "at most 12 ×");
    row("The service's highest resident memory meanwhile", format!("{megabytes:.0} MB"), "under 300 MB");
    hostile_files()
}
