"""Whatever erases a text, the owner and auditors are told to drop what they have kept."""

from support.everything import imported

ERASED = {"type": "erased"}


def listening(connection):
    connection.call("events.subscribe")
    return connection


def test_each_way_of_erasing_is_announced(mempane, owner, agent):
    listeners = [listening(mempane.owner(project="shop")), listening(mempane.agent("shop", access="audit"))]
    bystander = listening(mempane.agent("shop"))

    def check(caller, method, **params):
        for listener in listeners:
            listener.events()
        caller.call(method, **params)
        assert [listener.events().count(ERASED) > 0 for listener in listeners] == [True, True], method

    check(owner, "memory.erase", ids=[owner.store("The van is red")])
    check(agent, "memory.erase", ids=[agent.store("The yard is wide")])
    held = agent.write("Run the linter first", kind="procedural")
    check(owner, "review.decide", ids=[held["review"]], decision="reject")
    edit = agent.correct(owner.store("The cache is warm"), text="The cache is cold")
    check(owner, "review.decide", ids=[edit["review"]], decision="reject")
    check(owner, "import.undo", id=imported(owner, text="The loft is dry", project="shop")["id"])
    agent.call("session.update", session="night", note="The van is loaded")
    check(agent, "session.erase", session="night")
    owner.store("Likes tea", subjects=["Ada Quenby"])
    check(owner, "subject.erase", subject="Ada Quenby")
    check(owner, "project.reset", project="shop")
    owner.store("The shed is locked")
    check(owner, "project.delete", project="shop")
    assert ERASED not in bystander.events()


def test_a_purge_by_housekeeping_is_announced(calendar, owner):
    owner.store("The sale is on", expires_at=calendar.instant(days=1))
    listening(owner)
    calendar.live(40)
    assert owner.listed() == []
    assert ERASED in owner.events()


def test_what_erases_nothing_is_not_announced(mempane, owner, agent):
    listening(owner)
    memory = agent.store("The van is red")
    agent.recalled("van")
    for method in ["memory.pause", "memory.archive"]:
        owner.call(method, ids=[memory])
    owner.call("memory.erase", ids=[memory], dry_run=True)
    owner.call("memory.erase", ids=["unknown"])
    assert ERASED not in owner.events()
