"""The service waits for notifications, and does not poll."""

import ctypes
import os
import struct
import time

from support import made_up
from support.desk import put

from .computer import LADDER, append, soon

IN_OPEN = 0x20


def opened(events):
    """The names in what an inotify descriptor has to give. A folder's own event has none."""
    data, names = os.read(events, 1 << 20), set()
    while data:
        end = 16 + struct.unpack_from("I", data, 12)[0]
        names.add(data[16:end].rstrip(b"\0").decode())
        data = data[end:]
    return names - {""}


def test_500_files_are_not_opened_until_one_changes(computer):
    folder = computer.index.parent
    paths = [put(folder / f"{n}.md", f"- Crate {made_up.marker()} is full.\n") for n in range(500)]
    computer.connect()
    computer.sync()
    assert len(computer.files()) == 500
    libc = ctypes.CDLL(None)
    events = libc.inotify_init1(os.O_CLOEXEC)
    try:
        assert libc.inotify_add_watch(events, bytes(folder), IN_OPEN) > 0
        time.sleep(3)
        append(paths[7], LADDER)
        soon(lambda: computer.owner.listed(project="shop", query="ladder"))
        assert opened(events) == {paths[7].name}
    finally:
        os.close(events)
