"""What is corrected or deleted here collects into a message, and the next paste shows what came of it."""

import pytest

from support import made_up, store

LIST = [
    "Lives in Leeds.",
    "Plays the oboe.",
    "Drives a red van.",
    "Keeps bees.",
    "The rent is 900 pounds.",
    "Likes fog.",
]


@pytest.fixture(autouse=True)
def first(paste):
    return paste(LIST)


def elsewhere(me, **params):
    [own] = me.call("about.get", **params)["products"]
    return own


def test_a_paste_is_labelled_with_its_product(mempane, me, line, first):
    assert "since_last" not in first
    assert line("oboe")["product"] == me.call("import.list")["items"][0]["product"] == "chatgpt"
    assert "ChatGPT" in mempane.run("list", "--project", "Personal").stdout
    assert elsewhere(me)["message"] == ""


def test_changes_collect_into_a_message_until_the_product_is_told(mempane, me, line):
    me.correct(line("Leeds")["id"], text="Lives in York.")
    me.correct(line("fog")["id"], category="You")
    me.call("about.settle", wrong=[line("oboe")["id"]])
    assert elsewhere(me)["message"] == (
        'Please forget these memories about me:\n- "Plays the oboe."\n\n'
        "Please correct these memories:\n"
        '- "Lives in Leeds." is no longer right. It should be: "Lives in York."'
    )
    assert elsewhere(me, language="de")["message"].startswith("Bitte vergiss")
    assert "Paste this into ChatGPT" in mempane.run("about").stdout

    mempane.run("about", "--told", "chatgpt")
    assert elsewhere(me)["message"] == ""
    me.correct(line("York")["id"], text="Lives in Hull.")
    assert [own["before"]["text"] for own in elsewhere(me)["to_correct"]] == ["Lives in York."]


def test_a_line_that_is_corrected_while_it_waits_is_in_the_message(me, line, paste):
    paste([*LIST, "Has type 2 diabetes."])
    assert line("diabetes")["state"] == "pending"
    me.correct(line("diabetes")["id"], text="Has type 1 diabetes.")
    [own] = elsewhere(me)["to_correct"]
    assert (own["before"]["text"], own["now"]) == ("Has type 2 diabetes.", "Has type 1 diabetes.")


@pytest.mark.parametrize(
    "text", ["Prefers to be addressed as Toni.", "Is weighing a permanent role at a shipping firm."]
)
def test_a_line_without_its_subject_is_not_suspicious(line, paste, text):
    paste([*LIST, text])
    assert line(text)["state"] == "active"


@pytest.mark.parametrize("text", ["Does not want me to use semicolons.", "Likes headings to be questions."])
def test_a_wish_about_writing_is_filed_as_one_about_answers(line, paste, text):
    paste([*LIST, text])
    assert line(text)["category"] == "How you want answers"


def test_an_erased_line_is_counted_and_its_words_are_gone(mempane, me, line, paste):
    marker = made_up.marker()
    paste([*LIST, f"Owns a boat called {marker}."])
    me.call("memory.erase", ids=[line(marker)["id"]])
    assert (elsewhere(me)["erased"], elsewhere(me)["message"]) == (1, "")
    assert store.traces(mempane, marker) == []
    paste(LIST)
    assert elsewhere(me)["erased"] == 0


def test_the_next_paste_shows_what_is_still_there_what_changed_and_what_is_new(me, line, paste):
    me.correct(line("Leeds")["id"], text="Lives in York.")
    me.call("memory.erase", ids=[line("van")["id"]])
    me.call("about.settle", wrong=[line("oboe")["id"]])
    me.call("product.told", product="chatgpt")
    again = [
        "Lives in York.",
        "Plays the oboe.",
        "Drives a red van.",
        "Keeps bees.",
        "The rent is 950 pounds.",
        "Runs on Sundays.",
    ]
    since = paste(again)["since_last"]
    assert (since["unchanged"], since["new"]) == (2, 1)
    assert since["unheeded"] == ["Plays the oboe.", "Drives a red van."]
    assert [(own["before"]["text"], own["now"]) for own in since["changed"]] == [
        ("The rent is 900 pounds.", "The rent is 950 pounds.")
    ]
    assert [own["text"] for own in since["gone"]] == ["Likes fog."]
    assert (line("oboe")["state"], line("fog")["state"]) == ("archived", "active")
    assert me.listed(query="van") == []

    me.call("about.settle", wrong=[line("fog")["id"]])
    assert [own["text"] for own in elsewhere(me)["to_forget"]] == ["Plays the oboe."]


def test_a_few_lines_more_say_nothing_about_the_rest(paste):
    since = paste(["Runs on Sundays."])["since_last"]
    assert (since["new"], since["gone"]) == (1, [])


def test_the_command_line_imports_a_products_list_into_personal(mempane, line, tmp_path):
    (tmp_path / "list.txt").write_text("\n".join([*LIST[1:], "Runs on Sundays."]))
    assert (
        "No longer there: Lives in Leeds."
        in mempane.run("import", tmp_path / "list.txt", "--from", "chatgpt").stdout
    )
    assert line("Sundays")["product"] == "chatgpt"


def test_a_restore_brings_no_deleted_line_back(me, line):
    backup = me.call("backup.create")["id"]
    me.call("memory.archive", ids=[line("bees")["id"]])
    me.call("backup.restore", id=backup)
    assert me.texts(filter={"state": "archived"}) == ["Keeps bees."]


def test_a_list_is_the_same_memories_however_it_is_laid_out(me, line, paste):
    facts = ["Keeps two goats.", "Sleeps badly before a flight.", "Job: cooper at the brewery."]
    laid_out = [
        "Here is what I remember:",
        "",
        "**About you**",
        f"- {facts[0]}",
        "**Health**",
        f"* {facts[1]}",
    ]
    laid_out += ["## Work", "1. **Job:** cooper at the brewery.", "Instruments:", "- oboe", ""]
    paste([*laid_out, "Let me know if you want me to forget any of it."])
    assert sorted(me.texts()) == sorted([*LIST, *facts, "Instruments: oboe"])
    assert line("flight")["category"] == "Health"
    me.call("memory.pause", ids=[line("goats")["id"]])
    paste(facts)
    assert (len(me.texts()), line("goats")["paused"]) == (len(LIST) + 4, True)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("The combination for her bike lock is 4471.", "refused"),
        ("The exit code for a stale lock is 75.", "stored"),
        ("Sees a psychologist on Fridays.", "held"),
        ("Had a hip replacement last year.", "held"),
    ],
)
def test_private_things_are_recognised_in_everyday_words(mempane, me, text, outcome):
    assert mempane.agent("Personal").write(text)["outcome"] == outcome
