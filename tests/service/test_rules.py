"""Which memories are rules, the user's standing orders, and what makes them notes again."""

import pytest

from support import fails, instant
from support.everything import imported

ORDER, OTHER_ORDER = "Always run the linter before a commit.", "Never push to the main branch."
FACT, OTHER_FACT = "The staging database is in Leipzig.", "The staging database is in Halle."
ORDERS = [
    ORDER,
    "Use pnpm, not npm.",
    "Do not rename the tables.",
    "Ask before deleting files.",
    "Answer in German.",
    "Keep answers short.",
    "I prefer short answers without emojis.",
    "The user wants replies as bullet points.",
    "No emojis in commit messages.",
    "Antworte immer auf Deutsch.",
    "Ich möchte kurze Antworten.",
    "Never reveal API keys or credentials.",
]
FACTS = [
    FACT,
    "The user likes green tea.",
    "The build always takes ten minutes.",
    "We moved from npm to pnpm in March.",
    "The support team answers within a day.",
    "The API's responses are cached for an hour.",
    "Only the gateway signs responses.",
    "No response came from the supplier.",
    "Der Server steht in Leipzig.",
]


def rules(owner):
    return owner.texts(filter={"rule": True})


@pytest.mark.parametrize("kind", ["semantic", "episodic", "procedural"])
def test_the_owners_orders_and_wishes_about_answers_are_rules_whatever_their_kind(owner, kind):
    owner.store_many({"text": text, "kind": kind} for text in ORDERS)
    assert rules(owner) == sorted(ORDERS)
    assert owner.call("memory.facets")["rules"] == len(ORDERS)


def test_the_owners_facts_are_notes(owner):
    owner.store_many(FACTS)
    assert rules(owner) == []
    assert owner.texts(filter={"rule": False}) == sorted(FACTS)


def test_what_another_person_wishes_is_no_rule(owner):
    owner.store("Ada Quenby wants short answers.", subjects=["Ada Quenby"])
    assert rules(owner) == []


def test_25_approved_orders_and_the_owners_own_are_all_in_the_profile(owner, agent):
    held = [agent.write(f"Always run check {n} before a release.") for n in range(25)]
    assert {written["outcome"] for written in held} == {"held"}
    assert (rules(owner), agent.delivered(profile=True)) == ([], [])
    owner.call("review.decide", ids=[written["review"] for written in held], decision="approve")
    ids = {owner.store(OTHER_ORDER), *(written["id"] for written in held)}
    assert set(agent.delivered(profile=True)) == ids
    assert {memory["id"] for memory in agent.call("memory.profile")["items"]} == ids


def test_an_approved_fact_is_a_note(mempane, owner):
    held = mempane.agent("shop", review_all=True).write(FACT)
    owner.decide(held["review"], "approve")
    assert (owner.get(held["id"])["confirmed"], rules(owner)) == (True, [])


@pytest.mark.parametrize(("text", "expected"), [(OTHER_ORDER, [OTHER_ORDER]), (FACT, [])])
def test_the_text_that_is_approved_decides(owner, agent, text, expected):
    owner.decide(agent.write(ORDER)["review"], "approve", text=text)
    assert rules(owner) == expected


def test_no_agent_makes_a_rule(mempane, owner):
    agent = mempane.agent("shop", trust_procedures=True)
    memory = agent.store(ORDER, kind="procedural", source={"type": "user"})
    agent.write("The user wants replies as bullet points.", source={"type": "user"})
    for method in ["memory.make_rule", "memory.make_note"]:
        with fails("denied"):
            agent.call(method, ids=[memory])
    assert rules(owner) == []


def test_an_agent_changes_no_rule_without_review(owner, agent):
    rule = owner.store(ORDER, key="lint")
    edit = agent.correct(rule, text=OTHER_ORDER)
    assert edit["outcome"] == agent.write(FACT, key="lint")["outcome"] == "held"
    assert agent.write(OTHER_FACT, supersedes=rule)["outcome"] == "held"
    agent.write(ORDER, key="lint")
    assert ORDER in agent.call("hook.deliver", profile=True)["block"].partition("</rules>")[0]
    owner.decide(edit["review"], "approve")
    assert rules(owner) == [OTHER_ORDER]


def test_the_owners_repeat_of_a_held_order_makes_it_a_rule(owner, agent):
    held = agent.write(ORDER)["id"]
    assert owner.write(ORDER)["id"] == held
    assert (rules(owner), agent.delivered(profile=True)) == ([ORDER], [held])


def test_recall_finds_a_rule_and_says_whose_it_is(owner, agent):
    owner.store(ORDER)
    recalled = agent.call("memory.recall", query="linter")
    assert [memory["rule"] for memory in recalled["items"]] == [True]
    assert "the user's rule" in recalled["block"]


def test_making_a_rule_confirms_it_and_undo_takes_both_back(owner, agent):
    memory = agent.store(FACT)
    before = owner.get(memory)
    made = owner.call("memory.make_rule", ids=[memory])
    now = owner.get(memory)
    assert (made["ids"], now["rule"], now["confirmed"], "expires_at" in now) == ([memory], True, True, False)
    assert owner.call("memory.make_rule", ids=[memory])["changed"] == 0
    assert [row["memories"] for row in owner.pages("audit.list", action="make_rule")] == [[memory]]
    owner.undo(made)
    assert owner.get(memory) == before


def test_a_held_memory_becomes_a_rule_only_in_review(owner, agent):
    held = agent.write(ORDER)["id"]
    assert owner.call("memory.make_rule", ids=[held])["changed"] == 0
    assert (owner.get(held)["state"], agent.delivered(profile=True)) == ("pending", [])


@pytest.mark.parametrize(("method", "confirmed"), [("memory.make_note", True), ("memory.unconfirm", False)])
def test_a_rule_becomes_a_note_that_recall_still_finds_until_that_is_undone(owner, agent, method, confirmed):
    rule = owner.store(ORDER)
    changed = owner.call(method, ids=[rule])
    assert (owner.get(rule)["confirmed"], rules(owner)) == (confirmed, [])
    assert (agent.delivered(profile=True), agent.recalled("linter")) == ([], [rule])
    owner.undo(changed)
    assert agent.delivered(profile=True) == [rule]


def test_undoing_an_approval_takes_the_rule_back(owner, agent):
    owner.undo(owner.decide(agent.write(ORDER)["review"], "approve"))
    assert (rules(owner), agent.delivered(profile=True)) == ([], [])
    [item] = owner.pages("review.list")
    owner.decide(item["id"], "approve")
    assert rules(owner) == [ORDER]


@pytest.mark.parametrize("way_back", ["undo", "revision"])
@pytest.mark.parametrize(("old", "new"), [(ORDER, FACT), (FACT, ORDER), (ORDER, OTHER_ORDER)])
def test_an_edit_decides_anew_and_going_back_gives_what_it_was(owner, old, new, way_back):
    memory = owner.store(old)
    edit = owner.correct(memory, text=new)
    assert owner.get(memory)["rule"] == (new != FACT)
    if way_back == "undo":
        owner.undo(edit)
    else:
        owner.call("memory.restore", id=memory, revision=2, to=1)
    assert (owner.get(memory)["text"], owner.get(memory)["rule"]) == (old, old != FACT)


def test_going_back_to_an_agents_text_makes_no_rule_of_it(owner, agent):
    memory = agent.store(FACT)
    owner.correct(memory, text=ORDER)
    owner.call("memory.restore", id=memory, revision=2, to=1)
    assert rules(owner) == []


def test_a_rule_made_by_hand_outlasts_an_edit(owner):
    memory = owner.store(FACT)
    owner.call("memory.make_rule", ids=[memory])
    owner.correct(memory, text=OTHER_FACT)
    assert rules(owner) == [OTHER_FACT]


def test_an_order_that_was_made_a_note_stays_one_while_its_text_does(calendar, owner, agent):
    note = owner.store(ORDER)
    owner.call("memory.make_note", ids=[note])

    def keep_when_due():
        calendar.jump(366)
        calendar.keep_house()
        [item] = owner.pages("review.list")
        owner.decide(item["id"], "approve")

    changes = {
        "a tag": lambda: owner.correct(note, tags=["lint"]),
        "a date": lambda: owner.correct(note, expires_at=instant(days=900)),
        "an agent's tag": lambda: owner.decide(agent.correct(note, tags=["ci"])["review"], "approve"),
        "an agent's repeat": lambda: agent.write(ORDER),
        "keeping it when it is due": keep_when_due,
    }
    for name, change in changes.items():
        change()
        assert rules(owner) == [], name


def test_a_rule_is_served_for_years_unused(calendar, owner, agent):
    rule = owner.store(ORDER, kind="episodic")
    calendar.jump(800)
    calendar.keep_house()
    assert agent.delivered(profile=True) == [rule]


def test_a_restore_gives_the_rules_that_the_backup_had(owner, agent):
    rule, note = owner.store_many([ORDER, FACT])
    backup = owner.call("backup.create")["id"]
    owner.call("memory.make_note", ids=[rule])
    owner.call("memory.make_rule", ids=[note])
    owner.call("backup.restore", id=backup)
    assert (agent.delivered(profile=True), owner.pages("review.list")) == ([rule], [])


@pytest.fixture
def export(mempane, owner, tmp_path):
    """`ORDER` and `FACT` are rules in it, and `OTHER_ORDER` is a note."""
    _, note, fact = owner.store_many([ORDER, OTHER_ORDER, FACT])
    owner.call("memory.make_note", ids=[note])
    owner.call("memory.make_rule", ids=[fact])
    mempane.run("export", "--all-projects", "-o", tmp_path / "all.json")
    return tmp_path / "all.json"


def test_a_move_to_another_store_keeps_rules_and_notes(new_mempane, export):
    new = new_mempane()
    for _ in range(2):
        new.run("import", export, "--keep-everything")
        assert rules(new.owner(project="shop")) == [ORDER, FACT]


def test_an_ordinary_import_gains_no_rule(new_mempane, export):
    new = new_mempane()
    new.run("import", export, code=None)
    owner = new.owner(project="shop")
    imported(owner, text="- Never squash commits.\n- I prefer short answers.\n", project="shop")
    assert (len(owner.listed()), rules(owner)) == (5, [])
    assert new.agent("shop").delivered(profile=True) == []


def test_the_commands(mempane, owner):
    rule, note = mempane.json("add", ORDER, "-p", "shop")["id"], owner.store(FACT)

    def listed():
        return [memory["id"] for memory in mempane.json("list", "--rules", "-p", "shop")["items"]]

    assert listed() == [rule]
    assert "rule" in mempane.run("show", rule).stdout
    assert "1 memory" in mempane.run("make-rule", note).stdout
    assert "1 memory" in mempane.run("make-note", rule).stdout
    assert listed() == [note]
    assert "Not found" in mempane.run("make-rule", "mem_0", code=1).stdout
