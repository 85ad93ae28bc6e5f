"""The data folder that `make_folder.py` made with the first release."""

import json
import shutil
from datetime import datetime

from support import Calendar, formats

FOLDER = formats.STORES / "folder-1"
FACTS = json.loads(FOLDER.with_suffix(".json").read_text())
IDS, LISTS = FACTS["ids"], FACTS["lists"]


def install(mempane):
    """Returns a calendar that stands an hour after the folder's last use."""
    formats.give_key(mempane)
    shutil.copytree(FOLDER, mempane.home, dirs_exist_ok=True)
    # Git keeps no permissions.
    for path in [mempane.home, *mempane.home.rglob("*")]:
        path.chmod(0o700 if path.is_dir() else 0o600)
    calendar = Calendar(mempane, datetime.fromisoformat(FACTS["last_moment"]))
    calendar.jump(hours=1)
    return calendar


def connect(mempane, name):
    return mempane.connect(formats.unseal(FACTS["tokens"][name]), project="shop")
