"""A hook's delivery is a read like any other: checked and logged. It renews service, but not rank."""

import pytest

from support import fails, instant, wait_until

PROMPT = "Which kiln do we fire with?"
EVERYTHING = {"profile": True, "prompt": PROMPT}


@pytest.fixture
def owner(owner):
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    return owner


@pytest.fixture
def memories(owner):
    """A rule, a pinned note and one that bears on `PROMPT`. All are about Ada, in the category Pottery."""
    texts = ["Glaze comes first.", "The wheel is blue.", "We fire with the electric kiln."]
    ids = owner.store_many(
        {"text": text, "category": "Pottery", "subjects": ["Ada Quenby"]} for text in texts
    )
    owner.call("memory.make_rule", ids=ids[:1])
    owner.call("memory.pin", ids=ids[1:2])
    return ids


WITHDRAWALS = {
    "memory.pause": lambda ids, agent: {"ids": ids},
    "memory.archive": lambda ids, agent: {"ids": ids},
    "memory.erase": lambda ids, agent: {"ids": ids},
    "memory.set_expiry": lambda ids, agent: {"ids": ids, "expires_at": instant(days=-1)},
    "memory.move": lambda ids, agent: {"ids": ids, "to": "Personal"},
    "subject.restrict": lambda ids, agent: {"subject": "Ada Quenby", "restricted": True},
    "subject.erase": lambda ids, agent: {"subject": "Ada Quenby"},
    "agent.update": lambda ids, agent: {"id": agent, "categories": ["Finance"]},
    "agent.pause": lambda ids, agent: {"id": agent},
    "project.pause": lambda ids, agent: {"project": "shop"},
    "service.pause": lambda ids, agent: {},
}


@pytest.mark.parametrize("method", WITHDRAWALS)
def test_what_is_withdrawn_is_not_delivered_nor_its_topic(mempane, agent, memories, method):
    assert agent.delivered(**EVERYTHING) == memories
    mempane.owner().call(method, **WITHDRAWALS[method](memories, agent.id))
    delivered = agent.call("hook.deliver", **EVERYTHING)
    shown = mempane.owner().call("profile.preview", agent=agent.id, project="shop")
    is_paused = method in ["agent.pause", "project.pause", "service.pause"]
    assert (delivered["block"], delivered["given"], delivered["paused"]) == ("", [], is_paused)
    assert (shown["block"], shown["left_out"], shown["paused"]) == ("", [], is_paused)


def test_a_rule_ends_at_its_date_without_anybodys_doing(calendar, owner, agent):
    rule = owner.store("Never deploy during the fair.", expires_at=calendar.instant(days=2))
    assert agent.delivered(profile=True) == [rule]
    calendar.jump(3)
    assert agent.delivered(profile=True, prompt="Can we deploy during the fair?") == []


def test_a_replaced_rule_gives_way(owner, agent):
    owner.store("Always indent with tabs.", key="indent")
    rule = owner.store("Always indent with spaces.", key="indent")
    assert agent.delivered(profile=True, prompt="Do we indent with tabs?") == [rule]


def test_personal_comes_only_where_it_is_granted_and_not_paused(mempane, owner, agent):
    here, everywhere = (
        owner.store("Never push to main."),
        mempane.owner().store("Answer in German.", project="Personal"),
    )
    both = mempane.agent("shop", "Personal")
    assert (agent.delivered(profile=True), set(both.delivered(profile=True))) == ([here], {here, everywhere})
    mempane.owner().call("project.pause", project="Personal")
    assert both.delivered(profile=True) == [here]


def test_nothing_of_another_folders_project_comes_though_it_is_granted(mempane, tmp_path):
    owner, folders = mempane.owner(), {name: tmp_path / name for name in ["lab", "yard"]}
    for folder in folders.values():
        folder.mkdir()
    owner.call("project.create", name="lab", path=str(folders["lab"]))
    ids = owner.store_many(["Always wear goggles.", "We fire with the gas kiln."], project="lab")
    token = mempane.agent("lab").token
    assert mempane.connect(token, cwd=str(folders["lab"])).delivered(**EVERYTHING) == ids
    assert mempane.connect(token, cwd=str(folders["yard"])).delivered(**EVERYTHING) == []


def test_a_connection_bound_to_a_person_gets_nothing_about_another(mempane, agent, memories):
    agent.write("Always greet Ada first.", subjects=["Ada Quenby"])
    bound = mempane.connect(agent.token, project="shop", subject={"external_id": "c-2"})
    assert bound.call("hook.deliver", **EVERYTHING)["block"] == ""


def test_a_reader_gets_deliveries_and_an_auditor_does_not(mempane, memories):
    assert mempane.agent("shop", access="read").delivered(**EVERYTHING) == memories
    with fails("denied"):
        mempane.agent("shop", access="audit").delivered(**EVERYTHING)


def test_a_sensitive_memory_comes_only_where_the_grant_says_so(mempane, owner):
    memory = mempane.owner().store("The user has diabetes.", project="Personal", category="Diabetes")
    agent, trusted = (mempane.agent("shop", "Personal", hook_sensitive=allows) for allows in [None, True])
    for params in [{"profile": True}, {"prompt": "What helps with diabetes?"}]:
        assert trusted.delivered(**params) == [memory]
        assert "diabetes" not in agent.call("hook.deliver", **params)["block"].lower()
    assert agent.recalled("diabetes", project="shop") == [memory]


def test_the_log_has_just_what_was_delivered(mempane, owner, agent, memories):
    owner.call("memory.pin", ids=[owner.store("The user has diabetes.")])
    hook = mempane.connect(agent.token, project="shop", session="morning")
    given = hook.call("hook.deliver", **EVERYTHING)["given"]
    hook.call("hook.deliver", prompt=PROMPT, given=given)
    rows = owner.pages("audit.list", agent=agent.id, action="read", names=True)[::-1]
    assert [memory for row in rows for memory in row["memories"]] == memories
    assert {(*row["codes"], row["session_name"]) for row in rows} == {("hook.deliver", "morning")}
    assert [reader["agent"] for reader in owner.call("memory.details", id=memories[0])["readers"]] == [
        agent.id
    ]


def test_delivery_renews_service_and_a_preview_does_not(mempane, calendar, owner, agent):
    delivered = agent.store("We fire with the electric kiln.")
    outside = agent.store(
        "A kiln can fire for ten hours.", source={"type": "external", "ref": "blog.example"}
    )
    previewed = mempane.agent("Personal").store("The user is a potter.")
    calendar.jump(20)
    assert set(agent.delivered(prompt=PROMPT)) == {delivered, outside}
    assert mempane.owner().call("profile.preview", project="shop")["memories"][0]["id"] == previewed
    left = [
        calendar.in_days(mempane.owner().get(one)["expires_at"]) for one in [delivered, outside, previewed]
    ]
    assert left == [90, 10, 70]


def test_delivery_does_not_raise_rank_as_recall_does(owner, agent):
    delivered, recalled = agent.store_many(["The kiln is electric.", "The wheel is blue."])

    def weight_of_use(query):
        owner.call("audit.list", memory=delivered)
        return owner.call("recall.preview", agent=agent.id, project="shop", query=query)["scores"][0]["use"]

    for _ in range(10):
        assert (agent.delivered(prompt="kiln"), agent.recalled("wheel")) == ([delivered], [recalled])
    wait_until(lambda: weight_of_use("wheel") > 1)
    assert weight_of_use("kiln") <= 1
