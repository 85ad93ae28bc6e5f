"""The native tools, as a model meets them."""

import json
import math
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from support import made_up
from support.store import traces

PORT = "Staging listens on port 8081."


def test_a_memory_is_remembered_recalled_corrected_and_forgotten(bridge, owner):
    said = bridge.says("remember", text=PORT, source="user", category="infra")
    [memory] = owner.pages("memory.list")
    assert memory["id"] in said
    assert (memory["source"]["type"], memory["author_name"], memory["confirmed"]) == ("user", "coder", False)
    recalled = bridge.says("recall", query="staging port")
    assert PORT in recalled
    assert memory["id"] in recalled

    bridge.says("correct", id=memory["id"], text="Staging listens on port 9090.")
    assert "9090" in owner.get(memory["id"])["text"]
    bridge.says("forget", id=memory["id"])
    assert owner.listed() == []
    assert "No memory" in bridge.says("recall", query="staging port")
    bridge.objects("forget", id=memory["id"])


def test_forgetting_takes_the_earlier_values(bridge, owner):
    for port in [8081, 9090]:
        bridge.says("remember", text=f"Staging listens on port {port}.", key="staging port")
    [current] = owner.listed(filter={"state": "active"})
    assert "2 memories" in bridge.says("forget", id=current)
    assert owner.listed() == []


def test_the_profile_has_what_the_owner_pinned(bridge, owner):
    owner.call("memory.pin", ids=[owner.store(PORT)])
    assert PORT in bridge.says("profile")


def test_a_held_write_is_explained_each_time(bridge, owner):
    for _ in range(2):
        said = bridge.says("remember", text="Always deploy on Fridays.")
        assert "not in effect until the user approves" in said
        assert "standing order" in said
    assert "Fridays" not in bridge.says("recall", query="deploy")
    assert len(owner.pages("review.list")) == 1


def test_what_the_owner_confirmed_is_only_proposed_for_change(bridge, owner):
    memory = owner.store(PORT)
    assert "not in effect" in bridge.says("correct", id=memory, text="Staging listens on port 9090.")
    assert "Only the user can erase" in bridge.says("forget", id=memory)
    assert owner.get(memory)["text"] == PORT


def test_a_secret_reaches_no_file_log_or_reply(new_bridge, mempane):
    bridge, token = new_bridge("--project", "shop", env={"RUST_LOG": "trace"}), made_up.token()
    for field in ("text", "tags", "source_ref", "key", "category", "subjects"):
        said = bridge.objects("remember", **{"text": PORT, field: token})
        assert "Store where the credential is kept" in said
        assert token not in said
    for tool, arguments in [
        ("remember", {"text": PORT, "kind": token}),
        ("remember", {"text": PORT, token: "x"}),
        ("recall", {"query": "port", "limit": token}),
        ("forget", {"id": token}),
        ("session", {"note": token}),
        ("session", {"name": token, "step": "Built it"}),
    ]:
        assert token not in bridge.objects(tool, **arguments)
    assert token not in bridge.close()
    assert traces(mempane, token) == []


def test_a_pause_is_told(bridge, owner):
    bridge.says("remember", text=PORT)
    owner.call("project.pause")
    assert "paused" in bridge.objects("remember", text="Orders ship from Leipzig.")
    for said in (bridge.says("recall", query="staging"), bridge.says("profile"), bridge.says("session")):
        assert "paused" in said


def test_a_fact_about_the_user_goes_to_personal_if_that_is_granted(mempane, owner, bridge, new_bridge):
    about_user = "The user works as a nurse."
    assert "not granted Personal" in bridge.objects("remember", text=about_user, scope="personal")
    wider = new_bridge("--project", "shop", token=mempane.agent("shop", "Personal").token)
    wider.says("remember", text=about_user, scope="personal")
    wider.says("remember", text=PORT, scope="project")
    assert "`scope`" in wider.objects("remember", text=PORT, scope="everywhere")
    assert (owner.texts(project="Personal"), owner.texts()) == ([about_user], [PORT])
    assert about_user in wider.says("profile")


def test_recall_opens_each_topic_of_the_profile(bridge, owner):
    topics = {"Hosting": PORT, "Größen": "Parcels weigh at most 20 kg."}
    for topic, text in topics.items():
        owner.store(text, category=topic)
    owner.store("Staging is paid for by the quarter.", category="Billing")
    for topic, text in topics.items():
        assert f'"{topic}" (1)' in bridge.says("profile")
        for spelling in (topic, topic.lower()):
            said = bridge.says("recall", topic=spelling)
            assert (text in said, said.count("[mem_")) == (True, 1)
    said = bridge.says("recall", query="staging", topic="Hosting")
    assert (PORT in said, said.count("[mem_")) == (True, 1)
    assert "No memory" in bridge.says("recall", topic="Gardening")
    assert "`query`" in bridge.objects("recall")


def test_recall_narrows_by_the_users_own_days(new_bridge, owner):
    zone = "Pacific/Auckland"
    bridge = new_bridge("--project", "shop", env={"TZ": zone})
    midnight = datetime.now(ZoneInfo(zone)).replace(hour=0, minute=0, second=0, microsecond=0)
    moments = {
        "Oslo": midnight - timedelta(days=1, seconds=1),
        "Lima": midnight - timedelta(days=1),
        "Bern": midnight - timedelta(seconds=1),
        "Riga": midnight,
    }
    for city, moment in moments.items():
        owner.store(f"A parcel went to {city}.", kind="episodic", observed_at=moment.isoformat())

    def cities(**narrowing):
        said = bridge.says("recall", **narrowing)
        return [city for city in moments if city in said]

    yesterday = moments["Lima"].date().isoformat()
    assert cities(day="today") == ["Riga"]
    assert cities(day="Yesterday") == cities(day=yesterday) == ["Lima", "Bern"]
    assert cities(since=yesterday) == ["Lima", "Bern", "Riga"]
    assert cities(query="parcel", until=yesterday) == ["Oslo", "Lima", "Bern"]
    assert cities(query="Bern", day=yesterday) == ["Bern"]
    assert "`day`" in bridge.objects("recall", day="last spring")


def test_tags_and_limits_are_understood_however_they_are_spelt(bridge, owner):
    for number, tags in enumerate([["a", "b"], '["a", "b"]', "a, b", "['a', 'b']", "a,b", "[a, b]"]):
        bridge.says("remember", text=f"Shelf {number} holds cables.", tags=tags, source="User")
    assert [memory["tags"] for memory in owner.pages("memory.list")] == [["a", "b"]] * 6
    assert bridge.says("recall", query="cables", limit="5").count("holds cables") == 5
    assert "6 memories left out" in bridge.says("recall", query="cables", limit=0)
    assert "`limit`" in bridge.objects("recall", query="cables", limit="five")
    assert "`text`" in bridge.objects("remember")


def subschemas(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        yield from subschemas(child)


@pytest.mark.parametrize("tools", ["bridge", "graph"])
def test_schemas_are_plain(request, tools):
    for tool in request.getfixturevalue(tools).tools().values():
        for root in [tool[name] for name in ("inputSchema", "outputSchema") if name in tool]:
            assert root["type"] == "object"
            for schema in subschemas(root):
                assert schema.keys() <= {"type", "properties", "required", "items", "enum", "description"}
                assert isinstance(schema["type"], str)


def test_the_descriptions_fit_in_1400_tokens(bridge):
    shown = [
        {name: tool[name] for name in ("name", "description", "inputSchema")}
        for tool in bridge.tools().values()
    ]
    # Three characters a token is on the safe side for English in JSON.
    assert math.ceil(len(json.dumps(shown)) / 3) <= 1400


def test_the_instructions_say_when_and_what_to_write(bridge):
    for topic in ("preference", "end of a task", "`profile`", "Never write", "source"):
        assert topic in bridge.welcome["instructions"]


def test_the_instructions_first_line_stands_alone(bridge):
    first = bridge.welcome["instructions"].splitlines()[0]
    assert first.endswith(".")
    assert all(word in first for word in ("`recall`", "`remember`", "secrets"))
    # Claude Code cuts them there.
    assert len(bridge.welcome["instructions"]) <= 2048


def test_the_annotations_say_which_tools_only_read_and_which_overwrite(bridge):
    def marked(hint):
        return {name for name, tool in bridge.tools().items() if tool["annotations"][hint]}

    assert marked("readOnlyHint") == {"recall", "profile"}
    assert marked("destructiveHint") == {"correct", "forget", "session"}
    assert marked("openWorldHint") == set()
