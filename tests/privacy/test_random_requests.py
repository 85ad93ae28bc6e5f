"""A seeded crowd with namesakes, relatives, shared memories, summaries and sessions, each with a marker."""

import json
import random

import pytest

from support import made_up, store
from support.everything import enrol

NAME = "Ada Quenby"


class Crowd:
    """`truth` says whose each marker is, and `found` how a search is to take it."""

    def __init__(self, mempane, owner, agent, dice):
        self.mempane, self.owner, self.agent, self.dice = mempane, owner, agent, dice
        self.her = enrol(owner, NAME, "c-1", aliases=["ada@quenby.example"])
        self.namesake = enrol(owner, NAME, "c-2") if dice.random() < 0.7 else None
        self.relative, self.stranger = (
            enrol(owner, "Carl Quenby", "c-3"),
            enrol(owner, "Bob Varnhagen", "c-4"),
        )
        self.truth, self.texts, self.undecided = {}, {}, {}

    def marker(self, truth):
        marker = made_up.marker()
        self.truth[marker] = truth
        return marker

    def write(self, truth, pattern, *people):
        marker = self.marker(truth)
        memory = self.agent.store(pattern.format(marker), subjects=list(people))
        self.texts[memory] = (pattern.format(marker), marker)
        return memory, marker

    def in_doubt(self, pattern):
        memory, marker = self.write("undecided", pattern)
        summary = self.marker("undecided")
        self.agent.store(f"In short, {summary}.", derived_from=[memory])
        self.undecided[memory] = [marker, summary]

    def mention(self):
        pattern = f"{NAME} ordered {{}}."
        return self.in_doubt(pattern) if self.namesake else self.write("hers", pattern)

    def summary_of_two(self):
        hers, _ = self.write("hers", "Likes {}.", self.her)
        others, _ = self.write("others", "Is behind with {}.", self.stranger)
        text = f"{self.texts[hers][0]}\n{self.texts[others][0]}"
        self.agent.store(text, derived_from=[hers, others], source={"type": "summary"})

    def session(self, person, truth):
        bound = self.mempane.connect(self.agent.token, project="shop", subject=person)
        bound.call("session.update", session=made_up.marker(), note=f"{NAME} asked for {self.marker(truth)}")

    def mixed_session(self):
        session = made_up.marker()
        for note in [
            f"ada@quenby.example wants {self.marker('hers')}",
            f"The van needs {self.marker('others')}",
        ]:
            self.agent.call("session.update", session=session, note=note)

    def grow(self):
        steps = [
            lambda: self.write("hers", "Prefers {}.", self.her),
            lambda: self.write("hers", "Signed for {} together with Bob Varnhagen.", self.her, self.stranger),
            lambda: self.write("hers", "ada@quenby.example asked about {}."),
            lambda: self.write("others", "Carl Quenby returned {}.", self.relative),
            lambda: self.write("others", "Carl Quenby collected {}."),
            lambda: self.write("others", "The shelf holds {}."),
            lambda: self.in_doubt("Ms Quenby complained about {}."),
            lambda: self.session(self.her, "hers"),
            self.mention,
            self.summary_of_two,
            self.mixed_session,
        ]
        if self.namesake:
            steps.append(lambda: self.write("others", f"{NAME} was warned about {{}}.", self.namesake))
            steps.append(lambda: self.session(self.namesake, "others"))
        for step in self.dice.choices(steps, k=25):
            step()

    def rule_on_some(self):
        for memory in [memory for memory in self.undecided if self.dice.random() < 0.6]:
            truth, whose = self.dice.choice([("hers", "theirs"), ("others", "somebody_elses")])
            self.owner.call("subject.rule", subject=self.her, rulings=[{"id": memory, "whose": whose}])
            self.truth |= dict.fromkeys(self.undecided.pop(memory), truth)

    def markers(self, *truths):
        return {marker for marker, truth in self.truth.items() if truth in truths}

    def markers_in(self, text):
        return {marker for marker in self.truth if marker in text}


def stored_texts(mempane):
    with store.opened(mempane) as database:
        return [body.decode(errors="replace") for (body,) in database.execute("SELECT body FROM contents")]


@pytest.mark.parametrize("seed", range(6))
def test_report_restriction_erasure_and_receipt_agree(mempane, owner, agent, seed):
    crowd = Crowd(mempane, owner, agent, random.Random(seed))
    crowd.grow()
    crowd.rule_on_some()

    report = owner.call("subject.export", subject=crowd.her, html="en")
    for form in [report.pop("html"), json.dumps(report)]:
        assert crowd.markers_in(form) == crowd.markers("hers")
        assert "Varnhagen" not in form

    owner.call("subject.restrict", subject=crowd.her, restricted=True)
    served = crowd.markers_in(json.dumps(agent.pages("memory.list")))
    assert served == crowd.markers("others") & crowd.markers_in(json.dumps(owner.pages("memory.list")))

    before = len(owner.listed())
    receipt = owner.call("subject.erase", subject=crowd.her)["receipt"]
    left = stored_texts(mempane)
    assert crowd.markers_in(" ".join(left)) == crowd.markers("others", "undecided")
    assert store.traces(mempane, *crowd.markers("hers"), "ada@quenby.example") == []
    assert receipt["memories"] == before - len(owner.listed())
    assert receipt["undecided"] == sum(
        any(marker in text for marker in crowd.markers("undecided")) for text in left
    )
    assert receipt["remaining"] == sum(NAME in text for text in left)
