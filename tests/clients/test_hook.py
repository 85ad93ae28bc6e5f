"""What `mempane hook` gives. Cursor cannot run here: its events are those that it documents."""

import pytest

from support import made_up
from support.desk import agent_of, sessions
from support.hook import Answer
from support.shop import ABOUT_USER, FACT, PINNED, PROFILE, QUESTION, RULE, SENSITIVE, WITHHELD, found
from support.store import traces

SUMMARY = "The parser was rewritten."


def test_a_session_begins_with_the_profile_and_a_prompt_gets_a_fact_once(session):
    begun = session.begin()
    assert (found([*PROFILE, FACT, *WITHHELD], begun.context), begun.message) == (PROFILE, "")
    rules, _, notes = begun.context.partition("</rules>")
    assert (found(PROFILE, rules), found(PROFILE, notes)) == ([RULE], [PINNED, ABOUT_USER])

    assert found([*PROFILE, FACT, *WITHHELD], session.prompt(QUESTION).context) == [FACT]
    for prompt in (QUESTION, "Where is the warehouse?", "Rename this variable, please.", "yes", ""):
        assert session.prompt(prompt) == Answer()


def test_another_session_and_a_corrected_fact_are_given_anew(new_session, shop):
    first, second = new_session("claude-code"), new_session("claude-code")
    assert FACT in first.prompt(QUESTION).context
    assert FACT in second.prompt(QUESTION).context
    shop.owner.correct(shop.ids[FACT], text="The staging server listens on port 9090.")
    assert "9090" in first.prompt(QUESTION).context


def test_a_resumed_session_gets_a_new_rule_and_nothing_twice(new_session, shop):
    session = new_session("codex")
    session.start()
    session.prompt(QUESTION)
    shop.owner.store(added := "Always answer in British English.")
    given = session.start("resume") + session.prompt(QUESTION)
    assert found([*PROFILE, FACT, added], given.context) == [added]


def test_after_compaction_all_is_given_again_and_the_summary_is_kept(session, shop):
    session.start()
    session.prompt(QUESTION)
    given = session.compact(SUMMARY) + session.prompt(QUESTION)
    assert [given.context.count(text) for text in [*PROFILE, FACT]] == [1, 1, 1, 1]
    assert session.prompt(QUESTION) == Answer()
    if session.client != "cursor":
        assert sessions(shop.owner)[session.id]["summary"] == SUMMARY


def test_geminis_look_at_the_history_before_each_turn_is_no_compaction(new_session):
    session = new_session("gemini")
    session.begin()
    assert session.send("PreCompress", trigger="auto") + session.prompt("Hello.") == Answer()


def test_a_summary_takes_the_gate(new_session, mempane, shop):
    session, token = new_session("claude-code"), made_up.token()
    assert token not in repr(session.compact(f"Deployed with the token {token}."))
    assert [row["action"] for row in shop.owner.pages("audit.list", action="refuse")] == ["refuse"]
    assert traces(mempane, token) == []


def test_a_summary_over_the_limit_is_cut(new_session, shop):
    session = new_session("claude-code")
    session.compact("Die Größe wurde geprüft. " * 5_000)
    assert sessions(shop.owner)[session.id]["summary"].startswith("Die Größe wurde geprüft.")


@pytest.mark.parametrize("client", ["claude-code", "codex"])
def test_a_subagent_gets_the_profile_and_its_session_does_not_get_it_again(new_session, client):
    session = new_session(client)
    session.start()
    for agent in ("one", "two"):
        assert found(PROFILE, session.send("SubagentStart", agent_id=agent).context) == PROFILE
    assert session.prompt("Hello.") == Answer()


def test_what_is_given_is_logged_under_the_clients_session(session, mempane, shop):
    session.start()
    session.prompt(QUESTION)
    reads = shop.owner.pages("audit.list", action="read", names=True)
    reads = [row for row in reads if "hook.deliver" in row["codes"]]
    agent = agent_of(mempane, session.client)["id"]
    assert {(row["actor"], row["session_name"]) for row in reads} == {(agent, session.id)}
    logged = sorted(memory for row in reads for memory in row["memories"])
    assert logged == sorted(shop.ids[text] for text in [*PROFILE, FACT])


def test_no_prompt_or_memory_is_left_in_a_file(new_session, mempane):
    session, word = new_session("claude-code"), made_up.marker()
    session.start()
    assert FACT in session.prompt(f"{QUESTION} {word}").context
    assert traces(mempane, word) == []
    assert [place for place in traces(mempane, RULE, FACT) if not place.startswith("memory.db")] == []


def test_the_grant_decides(new_session, shop):
    narrow = new_session("codex", "--project", "shop")
    assert found(PROFILE, narrow.start().context) == [RULE, PINNED]
    outside = new_session("codex", "--project", "blog")
    assert found([*PROFILE, FACT, *WITHHELD], (outside.start() + outside.prompt(QUESTION)).context) == []


def test_sensitive_memories_come_only_while_the_owner_allows_it(new_session):
    assert SENSITIVE in new_session("codex", "--hook-sensitive").start().context
    assert SENSITIVE not in new_session("claude-code").start().context
    assert SENSITIVE in new_session("codex").start().context
    assert SENSITIVE not in new_session("codex", "--hook-sensitive=false").start().context


@pytest.mark.parametrize("paused", ["project", "agent", "all"])
def test_a_pause_gives_nothing_and_the_profile_comes_after_it(new_session, mempane, paused):
    session = new_session("claude-code")
    agent = agent_of(mempane, session.client)["id"]
    command = {
        "project": ["project", "{}", "shop"],
        "agent": ["agent", "{}", agent],
        "all": ["{}", "--all"],
    }[paused]
    mempane.run(*(word.format("pause") for word in command))
    assert (session.start() + session.prompt(QUESTION)).context == ""
    mempane.run(*(word.format("resume") for word in command))
    assert found([*PROFILE, FACT], session.prompt(QUESTION).context) == [*PROFILE, FACT]


@pytest.mark.parametrize(
    "filler",
    ["cables and plugs ", "größere Kästen ", "倉庫の棚にある箱", "кабели и вилки ", "📦🧰", '<"/>\\ '],
)
def test_a_full_profile_and_prompt_stay_under_every_clients_limit(new_session, mempane, shop, filler):
    def shelves(name, count):
        return shop.owner.store_many(f"The {name} {number} holds {filler * 40}" for number in range(count))

    shop.owner.call("memory.pin", ids=shelves("shelf", 60))
    shelves("quarantine locker", 10)
    # The profile was missed, so both come in one answer.
    given = new_session("codex").prompt("What does the quarantine locker hold?").context
    assert found([RULE, "The shelf", "quarantine locker"], given) == [RULE, "The shelf", "quarantine locker"]
    # Claude Code and Cursor count characters, and Codex a token for four bytes.
    assert len(given.encode()) < 10_000
    left_out = mempane.json("inspect", "codex", cwd=shop.folder)["left_out"]
    assert "budget" in [item["reason"] for item in left_out]


def test_a_question_is_found_before_and_after_a_long_paste(new_session):
    paste = "größe = lies(zeile)\n" * 50_000
    for prompt in (f"{QUESTION}\n{paste}", f"{paste}\n{QUESTION}"):
        assert FACT in new_session("claude-code").prompt(prompt).context
