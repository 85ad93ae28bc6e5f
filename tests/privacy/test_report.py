"""The access report, and the auditor's findings."""

import json
import re

import pytest

from support import instant

MARKUP = "<b onclick=x>&amp;"


def test_it_has_what_article_15_lists(owner, agent, ada):
    owner.call("settings.update", controller={"name": "Shop Ltd", "transfers": "None leave the EU"})
    stated = agent.store("Likes tea", subjects=[ada], source={"type": "user"}, category="drinks")
    guessed = agent.store("Seems to work nights", subjects=[ada])
    owner.store("The cache is warm")
    agent.recalled("tea")
    owner.call("memory.export", format="json")
    owner.correct(stated, text="Likes cocoa")
    report = owner.call("subject.export", subject=ada)
    assert {memory["id"] for memory in report["memories"]} == {stated, guessed}
    assert (report["inferences"], len(report["exports"])) == ([guessed], 1)
    assert report["purposes"] == [{"project": "shop", "purpose": "Support", "legal_basis": "Contract"}]
    assert [reader["agent"] for reader in report["recipients"]] == [agent.id]
    [correction] = report["corrections"]
    assert (correction["earlier"], correction["recipients"][0]["agent"]) == (["Likes tea"], agent.id)
    assert "drinks" in report["categories"]
    assert report["controller"]["transfers"] == "None leave the EU"
    assert all(report[part] for part in ["retained_until", "sources", "rights"])


def test_other_people_are_masked_everywhere(owner, agent, ada, bob):
    labels = {"tags": ["Bob Varnhagen"], "session": "bob varnhagen", "category": "Bob Varnhagen"}
    source = {"type": "user", "ref": "calls/bob-varnhagen.md"}
    memory = agent.store("Met BOB VARNHAGEN; Bob was late", subjects=[ada, bob], source=source, **labels)
    owner.correct(memory, text="Met Mr Varnhagen, who is Bob Varnhagen's double")
    agent.correct(memory, text="Never met Bob Varnhagen")
    agent.call("session.update", session="call", note="Ada Quenby asked for Bob Varnhagen")
    report = owner.call("subject.export", subject=ada, html="en")
    assert re.findall(rf".{{20}}(?:\bbob\b|varnhagen|{bob}|\bc-2\b)", json.dumps(report), re.IGNORECASE) == []
    assert report["masked"] > 0
    assert "Ada Quenby asked for" in report["html"]


def test_a_relative_is_masked_and_they_are_not(owner, ada):
    owner.call("person.save", name="Carl Quenby")
    owner.store("Ada Quenby is married to Carl Quenby")
    text = owner.call("subject.export", subject=ada)["memories"][0]["text"]
    assert text.startswith("Ada Quenby is married to")
    assert "Carl" not in text


def test_surnames_after_a_title_or_initial_are_masked(mempane, owner, ada):
    owner.call("person.save", name="Ida Lorenz")
    memory = owner.store(
        "Ms Quenby met Frau Dr. von Ott, Mr Bo O'Neil, I. Lorenz and Ida Lorenz-Berg", subjects=[ada]
    )
    [shown] = owner.call("subject.export", subject=ada)["memories"]
    assert shown["text"] == "Ms Quenby met Frau Dr. […], Mr […], […] and […]"
    assert mempane.json("person", "export", ada, "--exclude", memory)["memories"] == []


def test_an_old_revision_is_given_in_full(owner, ada):
    memory = owner.store("The van went out. " * 20 + "Ada Quenby drove it.")
    owner.correct(memory, text="The van is back")
    assert "Ada Quenby drove it." in owner.call("subject.export", subject=ada, html="en")["html"]


def test_weak_matches_are_ticked_and_mentions_unticked(owner, ada):
    weak, mention = owner.store_many(["Ada rang", "Ada Quenby rang"])
    for choice, expected in [({}, [mention]), ({"include": [weak], "exclude": [mention]}, [weak])]:
        report = owner.call("subject.export", subject=ada, **choice)
        assert [memory["id"] for memory in report["memories"]] == expected


@pytest.mark.parametrize(("language", "heading"), [("en", "Your rights"), ("de", "Ihre Rechte")])
def test_the_pages_stand_alone_and_show_markup_as_text(mempane, owner, ada, language, heading):
    owner.call("person.save", id=ada, aliases=[MARKUP])
    fields = ["name", "contact", "transfers", "automated_decisions"]
    owner.call("settings.update", controller=dict.fromkeys(fields, MARKUP))
    agent = mempane.agent("shop", name=MARKUP)
    agent.store(f"Likes tea {MARKUP}", subjects=[ada], category=MARKUP, purpose=MARKUP)
    agent.recalled("tea")
    owner.call("project.update", project="shop", name=MARKUP, legal_basis=MARKUP)
    report = owner.call("subject.export", subject=ada, html=language)["html"]
    assert heading in report
    for page in [report, owner.call("audit.findings", html=language)["html"]]:
        assert f'lang="{language}"' in page
        assert "Likes tea &lt;b onclick=x&gt;&amp;amp;" in page
        assert re.findall(r"<b |<script|<link|src=|href=|url\(", page) == []


def test_findings(mempane, owner, agent, ada):
    owner.call("project.update", project="shop", allowed_sensitive=["health"])
    owner.store("The cache is warm")
    expected = {
        "unconfirmed_inference": [agent.store("Seems to work nights", subjects=[ada])],
        "sensitive": [agent.store("She has diabetes", subjects=[ada], source={"type": "user"})],
        "long_retention": [owner.store("Likes tea", subjects=[ada], expires_at=instant(days=1000))],
    }
    expected["no_retention"] = sorted(memory for ids in expected.values() for memory in ids)
    owner.call("project.create", name="blog")
    owner = mempane.owner()
    elsewhere = owner.store("Likes cocoa", subjects=[ada], project="blog", expires_at=instant(days=9))

    def found(caller, **params):
        return {
            item["concern"]: sorted(item["ids"]) for item in caller.call("audit.findings", **params)["items"]
        }

    assert found(mempane.agent("shop", access="audit")) == expected
    assert found(owner, project="blog") == {"no_purpose": [elsewhere], "no_retention": [elsewhere]}
