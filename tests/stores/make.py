"""Makes the store of the current format, and records what it answers.

Run `PYTHONPATH=tests python tests/stores/make.py` once for each new format.
The store of a released format is never made again.
"""

import itertools
import json
import shutil
import tempfile
from pathlib import Path

from support import Mempane, formats, store
from support.everything import use_everything


def questions(mempane, made):
    """Who asks, the method and its parameters. Those that add to the log or count as use come last."""
    owner, project = mempane.owner(), {"project": made["project"]}
    lists = ["settings.get", "project.list", "agent.list", "person.list", "request.list", "receipt.list"]
    lists_in_project = ["memory.list", "review.list", "session.list", "import.list", "check.list"]
    session = {"session": owner.call("session.get", id=made["session"])["session"]["name"]}
    return [
        ("owner", "audit.verify", {}),
        *(("owner", method, {}) for method in lists),
        *(("owner", method, project) for method in lists_in_project),
        ("owner", "memory.details", {"id": made["memory"]}),
        ("owner", "profile.preview", project),
        ("owner", "session.get", {"id": made["session"]}),
        ("owner", "receipt.verify", {"receipt": made["receipt"]}),
        ("auditor", "subject.find", {"subject": made["person"]}),
        ("agent", "checkpoint.list", project | session | {"keys": [made["checkpoint"]]}),
        (
            "agent",
            "memory.write",
            project | {"text": owner.pages("memory.list", **project, query="depot")[0]["text"]},
        ),
        ("agent", "memory.recall", project | {"query": "lorry"}),
    ]


def make(mempane):
    formats.prepare(mempane)
    words = ("zq" + "".join(letters) for letters in itertools.product("bcfghk", repeat=4))
    made = use_everything(mempane, mempane.root, lambda: next(words))
    # The computer that opens the store has no policy file.
    mempane.policy.unlink()
    asked = questions(mempane, made)
    # Asking for the key would add a row to the log.
    with store.opened(mempane, key=formats.KEY.hex()) as database:
        [(version,)] = database.execute("PRAGMA user_version")
    mempane.stop()
    target = formats.STORES / f"format-{version}.db"
    shutil.copyfile(mempane.database, target)

    tokens = {role: made[f"{role}_token"] for role in ["agent", "auditor"]}
    callers = {"owner": mempane.owner()} | {role: mempane.connect(token) for role, token in tokens.items()}
    lines = [{role: formats.seal(token) for role, token in tokens.items()}]
    lines += [
        [role, method, params, formats.portable(callers[role].call(method, **params))]
        for role, method, params in asked
    ]
    target.with_suffix(".jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="mempane-") as root:
        installation = Mempane(Path(root))
        try:
            make(installation)
        finally:
            installation.stop()
