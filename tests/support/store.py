"""Looks into a store without the service."""

import re
from collections import Counter
from contextlib import closing, contextmanager

import sqlcipher3
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

# SQLCipher 4 ends each page with its IV and HMAC, and starts the first with the salt.
PAGE, SALT, IV, HMAC = 4096, 16, 16, 64
LOG_HEADER, FRAME_HEADER = 32, 24

LOG_TABLES = {"audit", "mentions", "agent_visits"}
# What being used changes.
BOOKKEEPING = {
    "memories": {"reads", "last_read_at", "used_at", "used_day"},
    "sessions": {"active_at", "active_day"},
}
# The rows of `meta` that say how far the log and the timers have got.
POSITIONS = re.compile(r"audit_|last_|.*_up_to$")


def decrypt_page(key, number, page):
    end = PAGE - IV - HMAC
    decryptor = Cipher(algorithms.AES(bytes.fromhex(key)), modes.CBC(page[end : end + IV])).decryptor()
    return decryptor.update(page[SALT if number == 1 else 0 : end])


def decrypted_pages(database, key):
    """Yields a name and the plain bytes of every page and log frame, whether in use or not."""
    data = database.read_bytes()
    for number, start in enumerate(range(0, len(data) - PAGE + 1, PAGE), 1):
        yield f"{database.name} page {number}", decrypt_page(key, number, data[start : start + PAGE])
    log = database.with_name(f"{database.name}-wal")
    data, size = log.read_bytes() if log.exists() else b"", FRAME_HEADER + PAGE
    for index, start in enumerate(range(LOG_HEADER, len(data) - size + 1, size)):
        number, page = int.from_bytes(data[start : start + 4]), data[start + FRAME_HEADER : start + size]
        yield f"{log.name} frame {index}", decrypt_page(key, number, page)


def traces(mempane, *markers):
    """Where any marker is, in any case: each file of the installation, and each `*.db` decrypted."""
    key, needles = mempane.key(), [marker.encode().lower() for marker in markers]
    files = [path for path in mempane.root.rglob("*") if path.is_file()]
    places = [(str(path.relative_to(mempane.root)), path.read_bytes()) for path in files]
    places += [page for path in files if path.suffix == ".db" for page in decrypted_pages(path, key)]
    return [name for name, data in places if any(map(data.lower().__contains__, needles))]


@contextmanager
def opened(mempane, database=None, key=None):
    """A SQLCipher connection to the store, on which each statement commits by itself."""
    with closing(sqlcipher3.connect(str(database or mempane.database), isolation_level=None)) as connection:
        connection.execute(f"PRAGMA key = \"x'{key or mempane.key()}'\"")
        yield connection


@contextmanager
def read_held_open(mempane):
    """Another program in the middle of a read, which keeps the log from being emptied."""
    with opened(mempane) as connection:
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        yield


def rows(mempane, key):
    """By table, the rows without the log and what `BOOKKEEPING` names."""
    with opened(mempane, key=key) as database:
        database.execute("BEGIN")
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
        found = {}
        for table in names - LOG_TABLES:
            columns = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
            chosen = ", ".join(f'"{name}"' for name in columns if name not in BOOKKEEPING.get(table, ()))
            found[table] = Counter(database.execute(f"SELECT {chosen} FROM {table}"))
    found["meta"] = Counter(row for row in found["meta"] if not POSITIONS.match(row[0]))
    return found


def changed_tables(before, after):
    """Takes two results of `rows`."""
    return sorted(table for table in after if before[table] != after[table])
