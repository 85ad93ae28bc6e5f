"""1,000 seeded edits, beside a second writer and with kills, change no other byte and lose no line."""

import os
import random
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

from support import RpcError
from support.desk import put

SEED = int(os.environ.get("MEMPANE_SEED", "16"))
EDITS, LINES, KILL_EVERY = 1000, 10, 50
# The encoding, what the file starts with, and its line ending.
WAYS = [
    ("utf-8", "", "\n"),
    ("utf-8", "\ufeff", "\r\n"),
    ("utf-16-le", "\ufeff", "\r\n"),
    ("utf-16-be", "\ufeff", "\n"),
]
# What stands above the lines, and each line.
FORMS = [
    ("# Yard  \n\n", "- Crate {name} is {value}.\n"),
    ("---\nname: yard\n---\n<!-- Größe -->\n\n", "*  Box {name} is {value} ✓\n"),
    ("| Crate | Label |\n|---|---|\n", "| {name} | {value} |\n"),
]
END = "\n## Later\n\n- The van is blue.\n"


@dataclass
class Line:
    name: str
    value: str
    id: str = ""
    paused: bool = False


class File:
    def __init__(self, path, way, form, word):
        self.path, (self.encoding, self.mark, self.ending), (self.head, self.form) = path, way, form
        self.lines, self.appended = [Line(word(), word()) for _ in range(LINES)], []
        put(path, "").write_bytes(self.expected())

    def encode(self, text):
        return text.replace("\n", self.ending).encode(self.encoding)

    def expected(self):
        own = "".join(self.form.format(**vars(line)) for line in self.lines if not line.paused)
        return self.encode(self.mark + self.head + own + END)

    def check(self):
        """Returns the second writer's lines. Those that were carried over may have changed places."""
        expected, content = self.expected(), self.path.read_bytes()
        assert content[: len(expected)].decode(self.encoding) == expected.decode(self.encoding)
        return sorted(content[len(expected) :].decode(self.encoding).splitlines(keepends=True))

    def append(self, line):
        with self.path.open("ab") as opened:
            opened.write(self.encode(line))
        self.appended.append(line.replace("\n", self.ending))


def edit(computer, dice, file, word, is_killed):
    line = dice.choice(file.lines)
    [action] = dice.choices(["resume" if line.paused else "pause", "correct", "erase"], [70, 26, 4])
    owner, params, value = computer.owner, {"ids": [line.id]}, word()
    if action == "correct":
        memory = owner.get(line.id)
        params = {
            "id": line.id,
            "revision": memory["revision"],
            "text": memory["text"].replace(line.value, value),
        }
    pid = is_killed and owner.call("service.status")["pid"]
    owner.send(f"memory.{action}", **params)
    if is_killed:
        time.sleep(dice.choice([0, 0.002, 0.005, 0.01, 0.02, 0.2]) * dice.random())
        computer.mempane.kill(pid)
        # The call has had all of its effect or none, and the store tells which.
        computer.sync()
        memory = None
        with suppress(RpcError):
            memory = computer.owner.get(line.id)
        has_happened = {"erase": not memory, "correct": memory and value in memory["text"]}.get(
            action, memory and memory["paused"] != line.paused
        )
        if not has_happened:
            return
    else:
        owner.result()
    if action == "erase":
        file.lines.remove(line)
    elif action == "correct":
        line.value = value
    else:
        line.paused = not line.paused


def test_no_other_byte_changes_and_no_line_is_lost(computer):
    dice = random.Random(SEED)

    def word():
        return "zq" + "".join(dice.choices("bcfghjkmpqvwxz", k=8))

    folders = [computer.index.parent, computer.folder / ".claude/rules"]
    kinds = [(way, form) for way in WAYS for form in FORMS]
    files = [File(folders[n % 2] / f"{n}.md", *kind, word) for n, kind in enumerate(kinds)]
    computer.connect()
    ids = {name: own["id"] for own in computer.memories() for name in re.findall(r"zq\w+", own["text"])}
    for line in (line for file in files for line in file.lines):
        line.id = ids[line.name]

    for number in range(1, EDITS + 1):
        file = dice.choice([file for file in files if len(file.lines) > 2])
        is_killed = number % KILL_EVERY == 0
        writer = threading.Timer(dice.uniform(0, 0.03), file.append, [f"- Parcel {number} has come.\n"])
        if has_writer := is_killed or dice.random() < 0.15:
            writer.start()
        edit(computer, dice, file, word, is_killed)
        if has_writer:
            writer.join()
        file.check()

    computer.sync()
    lines = [line for file in files for line in file.lines]
    computer.call("memory.resume", ids=[line.id for line in lines])
    for line in lines:
        line.paused = False
    for file in files:
        assert file.check() == sorted(file.appended)
    assert {path for folder in folders for path in folder.iterdir()} == {file.path for file in files}
    assert len(computer.memories("Parcel", "active")) == sum(len(file.appended) for file in files)
    assert {own["id"] for own in computer.memories("zq", "active")} == {line.id for line in lines}
