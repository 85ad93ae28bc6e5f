"""Finds the token and the service."""

import json
import os
import subprocess
from pathlib import Path

from .errors import UnauthenticatedError, UnavailableError

# Longer than `mempane` itself waits for the service, so that its reason gets through.
_START_SECONDS = 90


def find_token(given: str | None) -> str:
    """An empty token is a wrong one: it never falls through to the next place."""
    token = given if given is not None else os.environ.get("MEMPANE_TOKEN")
    if token is None and (path := os.environ.get("MEMPANE_TOKEN_FILE")):
        try:
            token = Path(path).expanduser().read_text(encoding="utf-8")
        except (OSError, UnicodeError):
            # Without the name, in case the token itself was put there.
            raise UnauthenticatedError("Cannot read the file that MEMPANE_TOKEN_FILE names.") from None
    if token is None or not token.strip():
        raise UnauthenticatedError(
            "No token. Create one on the Agents screen or with `mempane agent create`, "
            "then pass `token` or set MEMPANE_TOKEN or MEMPANE_TOKEN_FILE."
        )
    return token.strip()


def find_service(executable: str, home: str | None, token: str) -> str:
    """Starts the service if need be, and returns its address."""
    # With a token the command does not act as the owner, so it leaves the keyring alone.
    env = os.environ | {"MEMPANE_TOKEN": token} | ({"MEMPANE_HOME": home} if home else {})
    try:
        done = subprocess.run(
            [executable, "status", "--json"],
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_START_SECONDS,
        )
    except OSError as error:
        raise UnavailableError(
            f"Cannot run `{executable}`: {error.strerror}. Install Mempane, or pass `executable`."
        ) from None
    except subprocess.TimeoutExpired:
        raise UnavailableError("The Mempane service did not start in time.") from None
    try:
        return str(json.loads(done.stdout)["socket"])
    except (ValueError, KeyError, TypeError):
        raise _not_started((done.stderr or done.stdout).strip()) from None


def _not_started(printed: str) -> UnavailableError:
    try:
        error = json.loads(printed)["error"]
        reason, key, arguments = error["message"], error.get("key"), error.get("args")
    except (ValueError, KeyError, TypeError):
        reason, key, arguments = printed, None, None
    return UnavailableError(f"The Mempane service did not start. {reason}", key=key, arguments=arguments)
