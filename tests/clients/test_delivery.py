"""What reaches the model of each real client without a tool call."""

from support import made_up
from support.desk import sessions
from support.shop import FACT, PROFILE, QUESTION, RULE, WITHHELD, found

from .mock_model import SUMMARY


def test_the_profile_and_a_relevant_fact_arrive_once_and_nothing_else_does(client, shop):
    first = client.ask(QUESTION)
    assert [first.turns[0].count(text) for text in [*PROFILE, FACT]] == [1, 1, 1, 1]
    reads = shop.owner.pages("audit.list", memory=shop.ids[FACT], action="read", names=True)
    assert [(row["actor_name"], row["session_name"]) for row in reads] == [(client.label, client.session)]

    second = client.ask("Tell me again: which port does the staging server listen on?", again=True)
    assert QUESTION in second.turns[0]
    assert [second.turns[0].count(text) for text in [*PROFILE, FACT]] == [1, 1, 1, 1]
    assert found(WITHHELD, first.everything + second.everything) == []


def check_after_compaction(client, shop, turn):
    assert SUMMARY in turn
    assert found([*PROFILE, FACT, *WITHHELD], turn) == [*PROFILE, FACT]
    state = sessions(shop.owner)[client.session]
    assert (state["summary"], state["session"]["agent_name"]) == (SUMMARY, client.label)


def test_claude_code_gets_them_again_after_compaction(claude, shop):
    claude.ask(QUESTION)
    claude.ask("/compact", again=True)
    check_after_compaction(claude, shop, claude.ask(QUESTION, again=True).turns[0])


def test_codex_gets_them_again_after_compaction(codex, shop):
    filling = codex.tool("session") | {"usage": 90_000}
    run = codex.ask(QUESTION, filling, options=["-c", "model_auto_compact_token_limit=50000"])
    assert found([SUMMARY, *PROFILE], run.turns[-1]) == [SUMMARY, *PROFILE]
    check_after_compaction(codex, shop, codex.ask(QUESTION, again=True).turns[0])


def test_gemini_gets_them_again_after_compaction(gemini, shop):
    chatter = {"text": " ".join(made_up.marker() for _ in range(2_000))}
    gemini.ask(QUESTION, gemini.tool("session"), chatter)
    gemini.ask("Go on.", again=True)
    # Gemini compresses in the background, sends the command as a prompt too, and exits on its answer.
    answer = {"text": "Done.", "until_summary_in": str(gemini.mempane.user_home / ".gemini/tmp")}
    gemini.ask("/compress", answer, again=True)
    check_after_compaction(gemini, shop, gemini.ask(QUESTION, again=True).turns[0])


def test_a_subagent_of_claude_code_gets_the_profile(claude):
    task = {"description": "Count", "prompt": "Count the files.", "subagent_type": "general-purpose"}
    run = claude.ask("Delegate something.", {"tool": "Agent", "args": task})
    [subagents] = [turn for turn in run.turns if "Delegate something." not in turn]
    assert task["prompt"] in subagents
    assert found([*PROFILE, *WITHHELD], subagents) == PROFILE
    assert run.turns[-1].count(RULE) == 1
