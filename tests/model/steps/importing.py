"""Imports of files, the same file again, and undoing an import."""

import csv
from dataclasses import dataclass
from pathlib import Path

from support import wait_until

from ..checks import assert_same
from ..dice import words_in
from ..model import Fate
from . import step
from .erasing import expect_erased, preview_and_erase
from .writing import KEYS, sentence, some_date

OUTCOMES = ("stored", "duplicate", "held", "refused")


@dataclass
class Import:
    path: Path
    project: str
    # By text: its date, if it has one.
    rows: dict


def run(world, source, **params):
    job = world.do("import.start", path=str(source.path), project=source.project, **params)["id"]
    world.christen(job, "import")
    world.reports.append(job)
    wait_until(lambda: world.ask("import.status", id=job)["state"] != "running")
    report = world.ask("import.status", id=job)
    world.note(f"{report['state']} { ({outcome: report[outcome] for outcome in OUTCOMES}) }")
    assert (report["state"], report["errors"]) == ("done", []), f"an import failed: {report}"
    return report


def bring_in(world, source):
    model, preview = world.model, run(world, source, dry_run=True)
    assert world.look() == world.view, "the preview of an import changed something"
    report = run(world, source)
    for outcome in OUTCOMES:
        assert report[outcome] == preview[outcome], f"an import is not as previewed: {outcome}"
    assert sum(report[outcome] for outcome in OUTCOMES) == len(source.rows), "an import's counts miss a row"
    now = world.look().memories
    new = sorted((now[key] for key in now.keys() - world.view.memories.keys()), key=lambda one: one["text"])
    assert len(new) == report["stored"] + report["held"], f"an import miscounts: {len(new)} are new"
    for memory in new:
        assert memory["text"] in source.rows, f"an import changed a text: {memory}"
        known = model.known(source.project, memory["text"], origin=str(source.path), batch=report["id"])
        known.dates.add(source.rows[memory["text"]])
        model.memories[memory["id"]] = known
        world.christen(memory["id"], "memory")
    for text in (row["text"] for row in report["rows"] if row["outcome"] == "duplicate"):
        # An import does not bring again what the owner has moved away.
        in_project = [
            known
            for known in map(model.memories.get, now)
            if known.project == source.project or known.was_moved
        ]
        twins = [known for known in in_project if known.words | known.dropped >= words_in(text)]
        assert twins, f"an import says that a text is there, and it is not: {text!r}"
        for known in twins:
            world.read_again.setdefault(report["id"], set()).update(known.dropped & words_in(text))
            known.dates.add(source.rows[text])
            if len(twins) == 1 and known.text == text and known.origin != str(source.path):
                known.also_from.add(report["id"])
            else:
                known.also_from.add(None)
    model.imports[report["id"]] = source


@step(4)
def import_a_file(world, dice):
    project, folder = dice.pick(world.model.projects), world.folder / str(world.number)
    texts = [sentence(world, dice) for _ in range(dice.pick([1, 2, 4]))]
    if dice.chance(0.6) and (known := world.view.having(project=project, key=None, subjects=[])):
        texts += {memory["text"] for memory in dice.some(known, 1) if "\n" not in memory["text"]}
    folder.mkdir()
    # The files have the same names, and are different sources.
    if dice.chance(0.5):
        source = Import(folder / "notes.md", project, dict.fromkeys(texts))
        source.path.write_text("".join(f"- {text}\n" for text in texts))
    else:
        dates = {text: some_date(world, dice) if dice.chance(0.3) else None for text in texts}
        source = Import(folder / "notes.csv", project, dates)
        with source.path.open("w") as file:
            rows = [
                (text, dice.pick([*KEYS, "", " "]), date and date.isoformat()) for text, date in dates.items()
            ]
            csv.writer(file).writerows([("text", "key", "expires_at"), *rows])
    world.note(f"{source.path.name}: {source.path.read_text()!r}")
    bring_in(world, source)


@step(2)
def import_again(world, dice):
    model = world.model
    source = model.imports[dice.pick(model.imports)]
    # A line about an erased person can come back held, and the model has no place for their name.
    if all(words_in(text.partition(", said ")[2]) <= model.name_words() for text in source.rows):
        bring_in(world, source)


@step(2)
def undo_an_import(world, dice):
    model = world.model
    batch = dice.pick(one["id"] for one in world.ask("import.list")["items"] if one["id"] in model.imports)
    preview = preview_and_erase(world, "import.undo", id=batch)
    for known in model.memories.values():
        known.also_from.discard(batch)
    roots = [key for key in preview["ids"] if not model.memories[key].parents]
    for key in roots:
        known = model.memories[key]
        assert known.batch, f"undoing an import erased what no import brought: {key}"
        assert not known.also_from - {None}, (
            f"undoing an import erased what others gave: {key}, {known.also_from}"
        )
        assert known.batch == batch or known.batch in model.undone, f"undoing erased another import's: {key}"
    untouched = [
        memory["id"]
        for memory in world.view.having(revision=1, confirmed=False, pinned=False)
        if (known := model.memories[memory["id"]]).batch == batch
        and not (known.also_from or known.was_confirmed)
    ]
    assert_same("what undoing an import left", set(untouched) - set(roots), [])
    expect_erased(world, preview, roots)
    model.undone.add(batch)
    only_in_backups = [
        key for key, one in model.memories.items() if one.batch and one.fate is not Fate.STORED
    ]
    for backup in model.backups.values():
        backup.doubtful |= model.with_derived(
            key for key in only_in_backups if model.memories[key].batch == batch
        )
