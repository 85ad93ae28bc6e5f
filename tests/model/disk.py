"""Searches the installation's files for markers, with every database decrypted page by page."""

from support.store import decrypted_pages

from .dice import words_in
from .model import Fate


def _words_in_file(path, key):
    parts = [path.read_bytes()]
    if path.suffix == ".db":
        parts += [page for _, page in decrypted_pages(path, key)]
    return words_in(b" ".join(parts).decode("latin-1"))


def assert_clean(world, paths):
    model = world.model
    for path in paths:
        kept = [Fate.STORED, Fate.ROLLED_BACK, *([Fate.PURGED] if path.name.startswith("manual-") else [])]
        left = _words_in_file(path, world.key) - model.words(*kept)
        assert not left, f"erased text is on disk: {path.name} has {sorted(left)}"


def stop_and_search(world):
    """Backups are scrubbed at a stop, at the latest."""
    world.stop()
    assert_clean(world, [path for path in world.mempane.root.rglob("*") if path.is_file()])
