"""Other programs of the user cannot read the service's memory, and no crash writes it out."""

import os
import re
import subprocess
from pathlib import Path

from support.installation import EXECUTABLE

# Root may look into any process, so its programs run without that power.
AS_ANY_USER = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


def can_look_into(pid):
    """The system allows this just to those who may trace the process."""
    return subprocess.run([*AS_ANY_USER, "readlink", f"/proc/{pid}/exe"], capture_output=True).returncode == 0


def test_the_service_is_not_dumpable(mempane):
    subprocess.run([*AS_ANY_USER, EXECUTABLE, "status"], env=mempane.env, check=True, capture_output=True)
    assert not can_look_into(mempane.status()["pid"])
    with subprocess.Popen(
        [*AS_ANY_USER, "cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as other:
        other.stdin.write(b"up\n")
        other.stdout.readline()
        assert can_look_into(other.pid)


def test_it_may_write_no_core_file_and_cannot_be_allowed_to(mempane):
    limits = Path(f"/proc/{mempane.status()['pid']}/limits").read_text()
    assert re.search(r"Max core file size\s+(\S+)\s+(\S+)", limits).groups() == ("0", "0")
