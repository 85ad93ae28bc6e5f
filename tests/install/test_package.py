"""The Debian package that `cargo xtask test` builds, unpacked into a scratch folder and never installed."""

import configparser
import json
import os
import re
import signal
import socket
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from support import wait_until
from support.installation import BIN, EXECUTABLE
from support.waiting import PATIENCE

GUI_LIBRARY = re.compile(r"gtk|gdk|webkit|javascriptcore|cairo|pango|libX|libxcb|wayland|libE?GL")


def output(*command, **options):
    return subprocess.check_output(command, text=True, timeout=PATIENCE, **options)


@pytest.fixture(scope="module")
def package():
    version = output(EXECUTABLE, "--version").split()[-1]
    path = BIN / f"mempane_{version}_{output('dpkg', '--print-architecture').strip()}.deb"
    assert path.exists(), "build it with `cargo xtask package --debug`"
    return path


@pytest.fixture(scope="module")
def usr(package, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    output("dpkg-deb", "--extract", package, folder)
    return folder / "usr"


@pytest.fixture
def as_user(mempane):
    """Options for a process that has neither the checkout nor the build folder in reach."""
    return {"env": mempane.environment({"PATH": os.defpath}), "cwd": mempane.user_home}


def test_it_depends_on_what_the_executables_link(package):
    depends = output("dpkg-deb", "--field", package, "Depends")
    for library in ["libc6", "libgtk-3-0", "libwebkit2gtk-4.1-0"]:
        assert library in depends
    assert "appindicator" not in depends
    assert "appindicator" in output("dpkg-deb", "--field", package, "Recommends")


def test_its_files_belong_to_root_and_everyone_can_read_them(package):
    for line in output("dpkg-deb", "--contents", package).splitlines():
        mode, owner, *_ = line.split()
        assert owner == "root/root", line
        assert mode in {"drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--"}, line


def test_the_launcher_finds_the_app_and_its_icons(usr):
    launcher = configparser.ConfigParser(interpolation=None)
    launcher.read_string((usr / "share/applications/mempane.desktop").read_text())
    entry = launcher["Desktop Entry"]
    assert os.access(usr / "bin" / entry["Exec"], os.X_OK)
    icons = usr / "share/icons/hicolor"
    assert "<svg" in (icons / f"scalable/apps/{entry['Icon']}.svg").read_text()
    for size in [32, 128, 512]:
        picture = (icons / f"{size}x{size}/apps/{entry['Icon']}.png").read_bytes()
        assert picture[12:24] == b"IHDR" + size.to_bytes(4) * 2


def test_it_has_completions_and_the_licence(usr):
    bash = usr / "share/bash-completion/completions/mempane"
    complete = 'source "$0"; COMP_WORDS=(mempane sea); COMP_CWORD=1; _mempane mempane sea mempane'
    assert output("bash", "-c", f'{complete}; echo "${{COMPREPLY[@]}}"', bash).split() == ["search"]
    assert (usr / "share/zsh/vendor-completions/_mempane").read_text().startswith("#compdef mempane")
    assert "complete -c mempane" in (usr / "share/fish/vendor_completions.d/mempane.fish").read_text()
    assert "MIT" in (usr / "share/doc/mempane/copyright").read_text()


def test_only_the_app_links_a_gui_library(usr):
    assert GUI_LIBRARY.findall(output("ldd", usr / "bin/mempane-app"))
    assert GUI_LIBRARY.findall(output("ldd", usr / "bin/mempane")) == []


def test_an_agent_remembers_and_the_owner_erases(usr, as_user):
    def run(*args, token=None):
        env = as_user["env"] | ({"MEMPANE_TOKEN": token} if token else {})
        return json.loads(output(usr / "bin/mempane", "--json", *args, **as_user | {"env": env}))

    def recalled():
        return [item["text"] for item in run("recall", "-p", "shop", "database", token=token)["items"]]

    run("project", "create", "shop")
    token = run("agent", "create", "coder", "--project", "shop")["token"]
    written = run("add", "-p", "shop", "The database is PostgreSQL 16", token=token)
    assert recalled() == ["The database is PostgreSQL 16"]
    run("delete", written["id"], "--yes")
    assert recalled() == []
    run("verify")


def test_without_a_display_the_app_says_so(usr, as_user):
    ended = subprocess.run(
        usr / "bin/mempane-app", capture_output=True, text=True, timeout=PATIENCE, **as_user
    )
    assert ended.returncode == 1
    assert "no display" in ended.stderr
    assert "panicked" not in ended.stderr


def test_a_second_window_opens_for_an_auditor_and_not_for_the_owner(usr, mempane, as_user):
    token = mempane.agent("Personal", access="audit").token
    script = """
        windows() { xdotool search --onlyvisible --name '^Mempane$' | wc -l; }
        "$0" & until [ "$(windows)" = 1 ]; do sleep 0.1; done
        "$0"
        MEMPANE_TOKEN="$1" "$0" & until [ "$(windows)" = 2 ]; do sleep 0.1; done
        kill $(jobs -p)"""
    command = ["xvfb-run", "--auto-servernum", "dbus-run-session", "--", "bash", "-c", script]
    as_user["env"] |= {"TMPDIR": str(mempane.root), "NO_AT_BRIDGE": "1"}
    with subprocess.Popen([*command, usr / "bin/mempane-app", token], process_group=0, **as_user) as desktop:
        try:
            assert desktop.wait(PATIENCE) == 0
        finally:
            with suppress(ProcessLookupError):
                os.killpg(desktop.pid, signal.SIGTERM)


@pytest.fixture
def webdriver(mempane, as_user):
    """Sends a command to WebKit's driver, which runs on a display and a session bus of its own."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def send(path, **body):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            connection.request("POST", path, json.dumps(body))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["xvfb-run", "--auto-servernum", "dbus-run-session", "--", "WebKitWebDriver", f"--port={port}"]
    as_user["env"] |= {"TMPDIR": str(mempane.root), "NO_AT_BRIDGE": "1", "TAURI_WEBVIEW_AUTOMATION": "true"}
    with subprocess.Popen(command, process_group=0, **as_user) as driver:
        try:
            wait_until(listens)
            yield send
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_the_app_shows_its_own_pages_and_starts_the_service_beside_it(usr, mempane, webdriver):
    browser = {"webkitgtk:browserOptions": {"binary": str(usr / "bin/mempane-app")}}
    session = webdriver("/session", capabilities={"alwaysMatch": browser})["sessionId"]
    read = {"script": "return document.body?.textContent ?? ''", "args": []}
    wait_until(
        lambda: "See what your assistants remember" in webdriver(f"/session/{session}/execute/sync", **read)
    )
    program = Path(f"/proc/{mempane.status()['pid']}/cmdline").read_text().partition("\0")[0]
    assert Path(program).resolve() == usr / "bin/mempane"
