"""A date that has passed and a path that is gone are marked wherever a memory is shown."""

import json
import shutil
from datetime import UTC, datetime

import pytest

from support.desk import put, repository

MONDAY = datetime(2031, 3, 10, 12, tzinfo=UTC)
AUDIT = "The audit is on 14 March."
PARSER = "The parser lives in src/parser.py."


@pytest.fixture
def monday(calendar):
    """Ask for it before `owner`."""
    calendar.set(MONDAY)
    return calendar


@pytest.fixture
def folder(mempane, owner):
    """That of the project `shop`."""
    folder = repository(mempane, "shop")
    for path in ["src/parser.py", "packages/web/lib/cart.ts"]:
        put(folder / path, "")
    owner.call("project.link", project="shop", path=str(folder))
    return folder


def end(owner, memory):
    """The first day on which it no longer holds, and whether that has come."""
    shown = owner.get(memory)
    return shown.get("valid_until", "")[:10], shown.get("passed", False)


def views(mempane, agent, query):
    """For a model in recall and in the profile, and for the owner in the list."""
    recalled, profile = agent.call("memory.recall", query=query), agent.call("hook.deliver", profile=True)
    return [recalled["block"], profile["block"], mempane.run("list", "-p", "shop").stdout]


def test_a_plan_has_an_end_and_what_is_past_or_recurs_has_none(monday, owner, agent):
    ends = {
        AUDIT: "2031-03-15",
        "The stocktaking is next week.": "2031-03-24",
        "The office is closed until Thursday.": "2031-03-14",
        "The domain expires on 2031-09-30.": "2031-10-01",
        "Die Messe ist am 2. Mai.": "2031-05-03",
        "The shop opened on 4 June 2019.": "",
        "The newsletter goes out every Friday.": "",
        "The cache holds 2031 entries.": "",
    }
    assert {text: end(owner, agent.store(text))[0] for text in ends} == ends
    assert (
        end(owner, agent.store("The fair is on 20 March.", valid_until="2031-06-01T00:00:00Z"))[0]
        == "2031-06-01"
    )
    assert end(owner, agent.store("The demo is tomorrow.", observed_at="2031-02-03T09:00:00Z")) == (
        "2031-02-05",
        True,
    )


def test_what_has_passed_is_still_served_and_marked_so_by_the_clock(monday, mempane, owner, agent):
    memory = owner.store(AUDIT)
    owner.call("memory.pin", ids=[memory])
    for days, has_passed in [(4, False), (1, True), (-2, False)]:
        monday.jump(days)
        assert end(owner, memory) == ("2031-03-15", has_passed)
        shown = views(mempane, agent, "audit")
        assert [(AUDIT in view, "has passed" in view) for view in shown] == [(True, has_passed)] * 3
        assert ("held until 2031-03-14" in shown[0]) == has_passed


def test_the_end_follows_the_words_and_not_a_label(monday, owner):
    memory = owner.store("The demo is tomorrow.")
    monday.jump(7)
    owner.correct(memory, tags=["demo"])
    assert end(owner, memory) == ("2031-03-12", True)
    edit = owner.correct(memory, text="The second demo is tomorrow.")
    assert end(owner, memory) == ("2031-03-19", False)
    owner.undo(edit)
    assert end(owner, memory) == ("2031-03-12", True)
    owner.correct(memory, text="The demo was cancelled.")
    assert end(owner, memory) == ("", False)


def test_a_plan_that_is_stated_anew_has_not_passed(monday, owner, agent):
    agent.store("The demo is tomorrow.")
    monday.jump(7)
    assert end(owner, agent.write("The demo is tomorrow.")["id"]) == ("2031-03-19", False)


def test_only_a_path_that_the_folder_lacks_is_missing(owner, folder):
    missing = {
        PARSER: None,
        "The cart is in lib/cart.ts.": None,
        "The bug is at `src/parser.py:12`.": None,
        "The sources match src/*.py.": None,
        "The bundle is dist/app.js.": None,
        "The guide is at https://example.com/docs/guide.html.": None,
        "The proxy reads /etc/shop/proxy.conf and ../other/proxy.conf.": None,
        "The branch feature/login has the client/server split for React/Next.js.": None,
        "The lexer lives in `src/lexer.py`, beside src/parser.py.": ["src/lexer.py"],
        f"The tokens are in {folder}/src/tokens.py.": ["src/tokens.py"],
        "The manuals are in docs/manuals/ and docs/index.md.": ["docs/manuals/", "docs/index.md"],
    }
    assert {text: owner.get(owner.store(text)).get("missing_paths") for text in missing} == missing
    assert "missing_paths" not in owner.get(owner.store("The lexer is src/lexer.py.", project="Personal"))


@pytest.mark.parametrize("text", [PARSER, "Never edit the parser in src/parser.py."], ids=["note", "rule"])
def test_a_path_that_is_gone_is_marked_until_it_is_back(mempane, owner, agent, folder, text):
    owner.call("memory.pin", ids=[owner.store(text)])
    marks = ['"src/parser.py" no longer exists'] * 2 + ["path is gone"]

    def marked():
        return [mark in view for mark, view in zip(marks, views(mempane, agent, "parser"), strict=True)]

    (folder / "src/parser.py").unlink()
    assert marked() == [True] * 3
    put(folder / "src/parser.py", "")
    assert marked() == [False] * 3


def test_missing_paths_follow_an_edit_and_a_folder_that_is_gone_marks_nothing(owner, folder):
    memory = owner.store(PARSER)
    (folder / "src/parser.py").rename(folder / "src/reader.py")
    edit = owner.correct(memory, text=PARSER.replace("parser.py", "reader.py"))
    assert "missing_paths" not in owner.get(memory)
    owner.undo(edit)
    assert owner.get(memory)["missing_paths"] == ["src/parser.py"]
    shutil.rmtree(folder)
    assert "missing_paths" not in owner.get(memory)


def test_an_export_has_only_what_was_stored(monday, owner, folder):
    memory = owner.store("The review of src/lexer.py is on 14 March.")
    owner.store("The van is hired.", valid_until="2031-03-12T00:00:00Z")
    monday.jump(10)
    assert owner.get(memory).keys() >= {"valid_until", "passed", "missing_paths"}
    exported = json.loads(owner.call("memory.export", format="json")["content"])["memories"]
    marks = [sorted(one.keys() & {"valid_until", "passed", "missing_paths"}) for one in exported]
    assert sorted(marks) == [[], ["valid_until"]]
