"""An import's memory does not grow with its file, and a cancel stops it."""

import gzip
from pathlib import Path

import pytest

from support import wait_until
from transfer.importing import counts, zipped

MEGA = 1_000_000
MOST_MEMORY = 300 * MEGA
# Enough to show that records flow. All of them would take minutes in a debug build.
SOME_RECORDS = 1000


def packed(piece, times, start=b""):
    """Members of a gzip file add up, so that the test never holds the whole."""
    return gzip.compress(start) + gzip.compress(piece) * times


SHAPES = {
    "items.md": lambda: b"- a\n" * (5 * MEGA // 4),
    "items.md.gz": lambda: gzip.compress(b"- a\n" * (10 * MEGA // 4)),
    "items.zip": lambda: zipped({"a.md": b"- a\n" * (5 * MEGA // 4)}),
    "lines.txt": lambda: b"A.\n" * (3 * MEGA),
    "strings.json": lambda: b"[" + b'"a",' * (8 * MEGA) + b'"a"]',
    "objects.json": lambda: b'{"results":[' + b'{"memory":"a"},' * MEGA + b'{"memory":"a"}]}',
    "one record of tiny parts.json": lambda: b'[{"text":"a","x":[' + b"[0]," * (3 * MEGA) + b"0]}]",
    "lines.jsonl": lambda: b'{"text":"a"}\n' * MEGA,
    "endless line.txt.gz": lambda: packed(b"a " * (MEGA // 2), 320),
    "endless string.json.gz": lambda: packed(b"a " * (MEGA // 2), 320, start=b'["'),
    "long headings.md": lambda: b"# " + b"Shelves " * 250 + b"\n" + b"- a\n" * 200_000,
    "wide table.md": lambda: (
        b"|" + (b"h" * 100 + b"|") * 20 + b"\n" + b"|-" * 20 + b"|\n" + (b"|a" * 20 + b"|\n") * 200_000
    ),
    "wide table.csv": lambda: b"text" + b",c" * 20_000 + b"\n" + (b"a" + b",b" * 20_000 + b"\n") * 100,
    "rows.csv": lambda: b"text,tags\n" + b"a,b\n" * (2 * MEGA),
}


def peak_memory(mempane):
    status = Path(f"/proc/{mempane.status()['pid']}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def under_way(owner, batch):
    report = owner.call("import.status", id=batch)
    return report["state"] != "running" or sum(counts(report).values()) >= SOME_RECORDS


@pytest.mark.parametrize("name", SHAPES)
def test_no_shape_of_file_takes_much_memory(mempane, importer, owner, name):
    path = importer.save(name, SHAPES[name]())
    batch = owner.call("import.start", path=str(path), project="shop", dry_run=True)["id"]
    wait_until(lambda: peak_memory(mempane) > MOST_MEMORY or under_way(owner, batch))
    owner.call("import.cancel", id=batch)
    assert peak_memory(mempane) < MOST_MEMORY
    report = owner.call("import.status", id=batch)
    assert counts(report) or report["failure"]["code"] == "too_large"


@pytest.mark.parametrize("dry_run", [True, False], ids=["preview", "import"])
def test_a_cancel_returns_once_the_counts_are_final(importer, owner, dry_run):
    lines = 300_000
    path = importer.save("many.md", "".join(f"- Item {n} is in stock\n" for n in range(lines)))
    batch = owner.call("import.start", path=str(path), project="shop", dry_run=dry_run)["id"]
    wait_until(lambda: owner.call("import.status", id=batch)["stored"])
    owner.call("import.cancel", id=batch)
    report = owner.call("import.status", id=batch)
    assert (report["state"], report["stored"] < lines) == ("cancelled", True)
    assert owner.call("memory.list", limit=1)["total"] == (0 if dry_run else report["stored"])
    assert owner.call("import.status", id=batch) == report


def test_a_cancel_stops_the_reading_of_a_file_without_records(importer, owner):
    path = importer.save("blank.md.gz", packed(b"\n" * MEGA, 1000))
    batch = owner.call("import.start", path=str(path), project="shop", dry_run=True)["id"]
    owner.call("import.cancel", id=batch)
    assert owner.call("import.status", id=batch)["state"] == "cancelled"


def test_the_records_around_one_that_is_too_long_arrive(importer):
    content = "The van is red\n\n" + "a" * (17 << 20) + "\n\nThe door is blue\n"
    report = importer.run(importer.save("a.txt", content))
    assert (importer.texts(), len(report["errors"])) == (["The van is red", "The door is blue"], 1)
