"""A day is the user's own, wherever one is read or counted."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support import Calendar

LOS_ANGELES, AUCKLAND = ZoneInfo("America/Los_Angeles"), ZoneInfo("Pacific/Auckland")


def move_to(mempane, moment):
    mempane.env["TZ"] = moment.tzinfo.key
    return Calendar(mempane, moment)


@pytest.mark.parametrize(("zone", "hour"), [(LOS_ANGELES, 18), (AUCKLAND, 8)], ids=str)
def test_yesterday_is_the_local_one(mempane, zone, hour):
    move_to(mempane, datetime(2027, 3, 10, hour, tzinfo=zone))
    owner, agent = mempane.owner(project="Personal"), mempane.agent("Personal")
    events = {"yesterday": ("The kiln cracked a bowl", 9, 15), "today": ("A visitor admired the kiln", 10, 7)}
    for text, day, at in events.values():
        owner.store(text, kind="episodic", observed_at=datetime(2027, 3, day, at, tzinfo=zone).isoformat())
    for word, (text, _, _) in events.items():
        preview = owner.call("recall.preview", agent=agent.id, project="Personal", query=f"kiln {word}")
        scored = zip(preview["recalled"]["items"], preview["scores"], strict=True)
        assert max(scored, key=lambda pair: pair[1]["date"])[0]["text"] == text
        assert preview["recalled"]["items"][0]["text"] == text


@pytest.mark.parametrize("zone", [LOS_ANGELES, AUCKLAND], ids=str)
def test_a_day_in_a_file_is_the_day_of_the_command_line(mempane, tmp_path, zone):
    move_to(mempane, datetime(2027, 3, 10, 12, tzinfo=zone))
    path = tmp_path / "dated.csv"
    path.write_text("text,expires,date\nThe tent is rented,2031-12-31,2027-01-02 09:30\n")
    mempane.run("import", path, "-p", "Personal")
    mempane.run("add", "The van is leased", "--expires", "2031-12-31")
    typed, read = mempane.owner(project="Personal").pages("memory.list")
    assert read["expires_at"] == typed["expires_at"]
    assert datetime.fromisoformat(read["observed_at"]) == datetime(2027, 1, 2, 9, 30, tzinfo=zone)


@pytest.mark.parametrize(
    ("received", "deadline"),
    [
        (datetime(2027, 10, 31, 9, tzinfo=AUCKLAND), "2027-11-30"),
        (datetime(2027, 3, 1, 9, tzinfo=AUCKLAND), "2027-04-01"),
        (datetime(2027, 4, 30, 20, tzinfo=LOS_ANGELES), "2027-05-30"),
    ],
    ids=str,
)
def test_a_request_is_due_a_local_month_later(mempane, received, deadline):
    move_to(mempane, received)
    person = mempane.owner().call("person.save", name="Ada Quenby")["id"]
    request = mempane.owner().call("request.save", type="access", subject=person)
    assert str(datetime.fromisoformat(request["deadline"]).astimezone(received.tzinfo).date()) == deadline


def test_an_agent_is_told_the_local_age(mempane):
    calendar = move_to(mempane, datetime(2027, 3, 10, 21, tzinfo=AUCKLAND))
    agent = mempane.agent("Personal")
    agent.store("The kiln is electric")
    calendar.jump(hours=11)
    assert "today" not in agent.call("memory.recall", query="kiln")["block"]
