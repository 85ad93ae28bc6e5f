import hmac
import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from .connection import Connection
from .waiting import PATIENCE, wait_until

REPOSITORY = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("MEMPANE_BIN", REPOSITORY / "target" / "debug")).resolve()
EXECUTABLE = str(BIN / "mempane")


def is_running(pid):
    """The first thread can end before the others, which still hold the socket and the files."""
    try:
        threads = list(Path(f"/proc/{pid}/task").iterdir())
        return len(threads) > 1 or Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except OSError:
        return False


class Mempane:
    """One user's installation under `root`: its own HOME, data folder, key file and service."""

    def __init__(self, root, data="data", env=None):
        self.root, self.home, self.user_home = root, root / data, root / "user"
        self.database, self.policy = self.home / "memory.db", root / "policy.toml"
        self.user_home.mkdir()
        (root / "run").mkdir(mode=0o700)
        self.env = {
            "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "HOME": str(self.user_home),
            "XDG_CACHE_HOME": str(self.user_home / ".cache"),
            "XDG_CONFIG_HOME": str(self.user_home / ".config"),
            "XDG_DATA_HOME": str(self.user_home / ".local" / "share"),
            "XDG_RUNTIME_DIR": str(root / "run"),
            "MEMPANE_HOME": str(self.home),
            "MEMPANE_KEYSTORE": "file",
            "MEMPANE_POLICY": str(self.policy),
        }
        self.env = self.environment(env)
        self._connections = []
        self._socket = self._owner = None

    def environment(self, changes=None):
        """A value of `None` takes the variable out."""
        return {name: value for name, value in (self.env | (changes or {})).items() if value is not None}

    def run(self, *args, code=0, stdin="", env=None, cwd=None):
        """Runs `mempane` and expects the exit `code`; `None` takes any."""
        done = subprocess.run(
            [EXECUTABLE, *map(str, args)],
            input=stdin,
            env=self.environment(env),
            cwd=cwd or self.user_home,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert code in (None, done.returncode), f"exit {done.returncode}: {done.stdout}{done.stderr}"
        return done

    def json(self, *args, **options):
        return json.loads(self.run("--json", *args, **options).stdout)

    def spawn(self, *args, env=None, **options):
        """Starts `mempane` with text pipes on stdin, stdout and stderr."""
        defaults = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | {"cwd": self.user_home}
        command = [EXECUTABLE, *map(str, args)]
        return subprocess.Popen(command, env=self.environment(env), text=True, **defaults | options)

    def status(self):
        return self.json("status")

    def key(self):
        """The raw database key, as 64 hex digits."""
        return self.run("key", "export").stdout.strip()

    def owner_token(self):
        # Exporting the key would add a row to the log.
        file = self.home / "memory.key"
        key = file.read_text() if file.exists() else self.key()
        return "mempane_" + hmac.new(bytes.fromhex(key), b"mempane owner token", "sha256").hexdigest()

    def open(self):
        """A connection that has not said `hello`."""
        self._socket = self._socket or self.status()["socket"]
        self._connections.append(Connection(self._socket))
        return self._connections[-1]

    def connect(self, token, **hello):
        return self.open().hello(token, **hello)

    def owner(self, **hello):
        """With `hello` parameters a new connection; without, always the same one."""
        if self._owner is None:
            self._owner = self.open().hello(self.owner_token())
        return self.connect(self._owner.token, **hello) if hello else self._owner

    def agent(self, *projects, name=None, access="write", hello=None, **grant):
        """Creates an agent and connects it. With one project, that is the default for its calls."""
        name = name or f"agent {len(self._connections)}"
        created = self.owner().call("agent.create", name=name, projects=projects, access=access, **grant)
        default = {"project": projects[0]} if len(projects) == 1 else {}
        return self.connect(created["token"], **default | (hello or {}))

    def disconnect(self):
        for connection in self._connections:
            connection.close()
        self._connections.clear()
        self._socket = self._owner = None

    def stop(self):
        """Closes all connections too. The next use starts the service again."""
        self.disconnect()
        self.run("stop")

    def restart(self):
        self.stop()
        self.status()

    def kill(self, pid=None):
        """As a crash: the service gets no chance to tidy up."""
        pid = pid or self.status()["pid"]
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: not is_running(pid))
        self.disconnect()


@contextmanager
def installed(**options):
    """An installation that is stopped and removed afterwards. Takes what `Mempane` takes after its folder."""
    # Not pytest's `tmp_path`: its long names would move the socket out of the data folder.
    mempane = Mempane(Path(tempfile.mkdtemp(prefix="mempane-")).resolve(), **options)
    try:
        yield mempane
    finally:
        mempane.stop()
        shutil.rmtree(mempane.root)
