"""`cargo xtask windows` runs these tests. Each has a Wine prefix's user folders to itself."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.waiting import PATIENCE

HERE = Path(__file__).parent


class Windows:
    """Mempane is installed in a folder with a space in its name, and uses its default data folder."""

    def __init__(self, prefix):
        self.drive = prefix / "drive_c"
        self.env = {
            "PATH": os.defpath,
            "HOME": str(prefix.parent),
            "USER": "ann",
            "LANG": "C.UTF-8",
            "TZ": "UTC",
        }
        self.env |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        # Debian's `wine` is a script, which complains that there is no 32-bit one.
        self.wine = next(filter(os.path.exists, ["/usr/lib/wine/wine64", shutil.which("wine")]))
        self.installation = self.drive / "My Programs"

    def install(self):
        prefix = self.drive.parent
        prefix.mkdir()
        self.server("--persistent")
        subprocess.run([self.wine, "wineboot", "--init"], env=self.env, check=True, stdout=subprocess.DEVNULL)
        [self.user] = [folder for folder in (self.drive / "users").iterdir() if folder.name != "Public"]
        self.installation.mkdir()
        self.program = Path(shutil.copy(os.environ["MEMPANE_EXE"], self.installation))
        compiler = ["x86_64-w64-mingw32-gcc", "-o"]
        subprocess.run([*compiler, self.installation / "job.exe", HERE / "job.c"], check=True)
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            subprocess.run([*compiler, library, "-shared", HERE / "random.c"], check=True)

    def server(self, option):
        subprocess.run(["wineserver", option], env=self.env, check=False, stdout=subprocess.DEVNULL)

    def path(self, path):
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")

    def start(self, *words, code=0, stdin="", env=None, cwd=None):
        """Returns what it printed. Files take that, since Wine hands pipes down to every process."""
        out, err = self.drive / "out.txt", self.drive / "err.txt"
        with out.open("w") as stdout, err.open("w") as stderr:
            done = subprocess.run(
                [self.wine, *map(str, words)],
                input=stdin.encode(),
                stdout=stdout,
                stderr=stderr,
                env=self.env | (env or {}),
                cwd=cwd or self.user,
                timeout=PATIENCE,
            )
        assert done.returncode == code, out.read_text() + err.read_text()
        return out.read_text() if code == 0 else out.read_text() + err.read_text()

    def run(self, *words, **options):
        return self.start(self.path(self.program), *words, **options)

    def json(self, *words, **options):
        return json.loads(self.run("--json", *words, **options))

    def clear(self):
        self.run("stop")
        for folder in [
            "AppData/Local/mempane",
            "AppData/Local/Packages",
            ".claude",
            ".codex",
            ".gemini",
            "shop",
        ]:
            shutil.rmtree(self.user / folder, ignore_errors=True)
        (self.user / ".claude.json").unlink(missing_ok=True)
        shutil.rmtree(self.drive / "Program Files/Mempane", ignore_errors=True)


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    windows = Windows(tmp_path_factory.mktemp("wine") / "prefix")
    try:
        windows.install()
        yield windows
    finally:
        windows.server("--kill")


@pytest.fixture
def windows(prefix):
    yield prefix
    prefix.clear()


@pytest.fixture
def shop(windows):
    """A repository's folder, with a project."""
    (windows.user / "shop/.git").mkdir(parents=True)
    windows.run("add", "The database is PostgreSQL 16", cwd=windows.user / "shop")
    return windows.user / "shop"
