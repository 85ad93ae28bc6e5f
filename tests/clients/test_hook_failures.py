"""A hook never breaks or stalls its client."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

from support import made_up, wait_until
from support.desk import agent_of, hook_commands
from support.hook import EVENTS, Answer
from support.installation import EXECUTABLE
from support.shop import FACT, PROFILE, QUESTION, RULE, found
from support.waiting import PATIENCE

# Far above the hook's second, and far below what a call without a limit would wait.
GIVES_UP_WITHIN = 10


@contextmanager
def frozen(mempane):
    pid = mempane.status()["pid"]
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def check_told_once(session, cause):
    answers = [session.start(), session.prompt(QUESTION), session.prompt(QUESTION)]
    assert [answer.context for answer in answers] == ["", "", ""]
    [told] = [answer.message for answer in answers if answer.message]
    assert cause in told


def check_caught_up(session):
    answer = session.warm().prompt(QUESTION)
    assert (found([*PROFILE, FACT], answer.context), answer.message) == ([*PROFILE, FACT], "")
    assert session.prompt(QUESTION) == Answer()


def test_a_slow_service_is_given_up_on_and_the_profile_comes_with_the_next_prompt(session, mempane):
    with frozen(mempane):
        started = time.monotonic()
        check_told_once(session, "did not answer")
        assert time.monotonic() - started < 3 * GIVES_UP_WITHIN
    check_caught_up(session)


def test_a_locked_store_is_told_once(session, mempane):
    passphrase = made_up.password()
    known = {"MEMPANE_PASSPHRASE": passphrase}
    mempane.run("key", "move", "passphrase", stdin=passphrase)
    mempane.run("lock", env=known)
    check_told_once(session, "unlock")
    mempane.run("unlock", env=known)
    check_caught_up(session)


def test_cursor_tells_the_person_with_a_prompt(new_session, mempane):
    # Its start event has no member for a message.
    session = new_session("cursor")
    with frozen(mempane):
        session.start()
        assert "did not answer" in session.prompt(QUESTION).message


def test_a_broken_store_is_told_once(new_session, mempane):
    session = new_session("codex")
    mempane.stop()
    mempane.database.write_bytes(b"broken" * 4096)
    check_told_once(session, "mempane doctor")


def test_a_revoked_or_lost_token_never_makes_it_the_owner(new_session, mempane, shop):
    revoked, lost = new_session("codex"), new_session("claude-code")
    shop.owner.call("agent.revoke", id=agent_of(mempane, "codex")["id"])
    check_told_once(revoked, "mempane doctor")
    (mempane.home / "clients" / "claude-code.token").unlink()
    check_told_once(lost, "mempane connect claude-code")


def test_it_starts_a_service_that_is_not_running(new_session, mempane):
    session = new_session("claude-code")
    mempane.stop()
    session.start()
    session.id += "-later"
    wait_until(lambda: RULE in session.prompt("Hello.").context)


def test_a_data_folder_that_was_removed_is_told_once_and_gets_no_new_store(new_session, mempane):
    session = new_session("claude-code")
    mempane.stop()
    shutil.rmtree(mempane.home)
    check_told_once(session, "mempane connect claude-code")
    assert not mempane.database.exists()


def test_a_client_goes_on_once_mempane_is_uninstalled(session, mempane):
    for [command] in hook_commands(mempane, session.client).values():
        gone = command.replace(EXECUTABLE, str(mempane.root / "gone" / "mempane"))
        done = subprocess.run(["sh", "-c", gone], env=mempane.env, capture_output=True, timeout=PATIENCE)
        assert (done.returncode, done.stdout) == (0, b"")


def test_bad_input_gets_no_memory_and_blocks_nothing(session):
    name = EVENTS[session.client][1]
    wrong_type = json.dumps(session.event(name, prompt=7)).encode()
    unknown = json.dumps(session.event("SomethingNew", prompt=QUESTION)).encode()
    for stdin in (b"", b"\xff\xfe", b"[]", b"null", b'{"hook_event_name": ', b"[" * 100_000, unknown):
        assert session.run(name, stdin) == Answer()
    assert FACT not in session.run(name, wrong_type).context


def test_odd_but_possible_input_is_served(new_session, mempane):
    pipe = mempane.root / "pipe"
    os.mkfifo(pipe)
    oddities = [{"transcript_path": None}, {"transcript_path": str(pipe)}, {"new_member": {"a": [1]}}]
    for fields in oddities:
        assert FACT in new_session("gemini").prompt(QUESTION, **fields).context
    # JavaScript writes half an emoji like this when it cuts a text.
    for ending in ("\ud83d", "\0"):
        assert FACT in new_session("claude-code").prompt(f"{QUESTION} {ending}").context


def test_it_does_not_wait_for_its_input_to_end(new_session, mempane):
    session = new_session("claude-code")
    for stdin, expected in [(json.dumps(session.event("SessionStart")), [RULE]), ("", [])]:
        with mempane.spawn("hook", "claude-code") as hook:
            hook.stdin.write(stdin)
            hook.stdin.flush()
            assert hook.wait(GIVES_UP_WITHIN) == 0
            assert found([RULE], hook.stdout.read()) == expected


def test_a_command_line_that_it_does_not_know_blocks_no_prompt(mempane):
    # Every client takes the status 2 for a refusal.
    for args in (["no-such-client"], ["claude-code", "--of-a-later-version"]):
        assert mempane.run("hook", *args, stdin="{}", code=None).returncode in (0, 1)
