"""What holds after every step. `world.before` and `world.view` are the owner's view before and after it."""

import json
import re
from collections import Counter, defaultdict
from datetime import timedelta
from itertools import combinations

from support import RpcError

from . import countdowns, disk
from .dice import words_in
from .model import Fate
from .view import moment, people_of, rules_of

CHECKS = []
# Every text has this word, so that one recall finds them all.
EVERYTHING = {"query": "shelf", "limit": 1000, "max_tokens": 200_000}
MEMORY_LINE = re.compile(r"^- \[(\w+)\]", re.MULTILINE)


def check(function):
    """Checks run in the order in which they stand here."""
    CHECKS.append(function)
    return function


def assert_same(what, found, expected):
    found, expected = set(found), set(expected)
    assert found == expected, (
        f"{what}: too many {sorted(found - expected)}, missing {sorted(expected - found)}"
    )


@check
def nothing_has_gone_unasked(world):
    model = world.model
    for key in model.stored() - world.view.memories.keys():
        last_seen = world.before.memories.get(key)
        assert last_seen, f"a memory that was just stored is gone: {key}"
        assert countdowns.may_purge(model, last_seen), f"a memory is gone that nobody erased: {last_seen}"
        model.remove([key], Fate.PURGED)
    for key, session in model.sessions.items():
        if session.fate is Fate.STORED and key not in world.view.sessions:
            assert countdowns.may_end(model, session), f"a session is gone that nobody erased: {key}"
            model.remove([key], Fate.PURGED)
    held = {(item["memories"][0], item["actor"]) for item in world.view.items("edit")}
    assert model.proposals.keys() <= held, f"a held edit is gone undecided: {model.proposals.keys() - held}"


@check
def nothing_has_come_unasked(world):
    model = world.model
    for memory in world.view.having(author="system"):
        if memory["id"] not in model.memories:
            assert memory["state"] == "pending", f"a proposed summary is not held: {memory}"
            parents = frozenset(memory["derived_from"])
            model.memories[memory["id"]] = model.known(memory["project"], memory["text"], parents=parents)
            world.christen(memory["id"], "summary")
    assert_same("the stored memories", world.view.memories, model.stored())
    for key, memory in world.view.memories.items():
        known, date = model.memories[key], moment(memory.get("chosen_expiry"))
        assert memory["text"] == known.text, (
            f"a text is wrong: {key} has {memory['text']!r}, not {known.text!r}"
        )
        assert memory["project"] == known.project, f"a memory is in the wrong project: {memory}"
        assert date is None or date in known.dates, f"a memory has a date that nobody set: {memory}"


@check
def only_the_owner_confirms_resumes_and_lets_in(world):
    for key, memory in world.view.memories.items():
        old = world.before.memories.get(key, {"confirmed": False, "paused": False, "state": None})
        gains = {
            "confirmed": memory["confirmed"] and not old["confirmed"],
            "resumed": old["paused"] and not memory["paused"],
            "let in": old["state"] == "pending" and memory["state"] != "pending",
        }
        for gain, happened in gains.items():
            assert not happened or key in world.model.may_gain[gain], f"a memory was {gain} unasked: {key}"
        world.model.memories[key].was_confirmed |= memory["confirmed"]


@check
def only_what_the_owner_confirms_becomes_a_rule(world):
    for memory in world.view.having(rule=True):
        assert memory["confirmed"], f"a rule is not confirmed: {memory}"
        is_new = not world.before.memories.get(memory["id"], {}).get("rule")
        assert not is_new or memory["id"] in world.model.may_gain["confirmed"], (
            f"a rule came unasked: {memory}"
        )


@check
def a_key_has_one_value_in_force(world):
    holders = defaultdict(list)
    for memory in world.view.having(state="active"):
        if "key" in memory:
            holders[memory["project"], memory["key"], people_of(memory)].append(memory)
    marked = [set(item["memories"]) for item in world.view.items("contradiction")]
    limited = {agent for agent, grant in world.model.grants.items() if grant.categories}
    for (_, key, _), memories in holders.items():
        for pair in combinations(memories, 2):
            ids = {memory["id"] for memory in pair}
            # A writer cannot replace what its grant hides from it, so the owner is asked.
            is_hidden = any(world.model.memories[one].writers & limited for one in ids)
            assert is_hidden, f"a key has two values in force: {key} in {sorted(ids)}"
            assert any(ids & item for item in marked), (
                f"two values of a key are unmarked: {key} in {sorted(ids)}"
            )


@check
def review_shows_what_is_in_force(world):
    for item in world.view.items("write", "conflict"):
        stale = [
            old["id"] for old in item["current"] if world.view.memories[old["id"]]["state"] == "superseded"
        ]
        assert not stale, f"a review item shows a replaced value as in force: {stale} in {world.label(item)}"
    held = {memory["id"] for memory in world.view.having(state="pending")}
    asked = {item["memories"][0] for item in world.view.items("write", "conflict")}
    assert_same("the held memories in review", asked, held)
    due = Counter((item["project"], *sorted(rules_of(item))) for item in world.view.items("due"))
    assert set(due.values()) <= {1}, f"what is due for one reason is in several items: {due}"


@check
def service_ends_when_it_should(world):
    model = world.model
    for key, memory in world.view.memories.items():
        known, project = model.memories[key], model.projects[memory["project"]]
        end, date = moment(memory.get("expires_at")), moment(memory.get("chosen_expiry"))
        period = min(filter(None, [project.retention, model.firm.retention]), default=None)
        retained = period and known.written_at + timedelta(period)
        assert "review_at" in memory, f"a memory has no review date: {memory}"
        assert "purge_at" not in memory or date or retained, f"a purge is announced that nobody set: {memory}"
        if memory["state"] == "expired":
            assert end <= model.now, f"a memory is expired before its time: {memory}"
        if memory["state"] == "active":
            assert all(model.now < one for one in (end, date, retained) if one), f"served too long: {memory}"
        if memory.get("expiry") in ("unused", "outside"):
            is_lasting = memory.get("key", "").startswith("graph:") and memory["expiry"] != "outside"
            is_exempt = memory["confirmed"] or is_lasting
            assert not is_exempt, f"a memory has a lifetime that should have none: {memory}"
            assert memory["state"] in ("active", "expired"), f"a lifetime runs out of service: {memory}"
        if memory.get("expiry") == "unused" and known.used_at:
            # A use is noted at most once an hour.
            earliest = known.used_at + timedelta(min(project.lifetimes.values()), hours=-1)
            assert end >= earliest, f"a use did not renew a memory: at {known.used_at}, {memory}"


def servable(world):
    """What an agent with a full grant is to be given."""
    model = world.model
    return {
        memory["id"]
        for memory in world.view.having(state="active", paused=False)
        if not (model.paused or model.projects[memory["project"]].paused or model.restricts(memory))
        and not model.blocks(memory["text"])
    }


@check
def the_owners_lists_and_counts_say_what_is_served(world):
    served, memories, owner = servable(world), world.view.memories, world.connection()
    assert_same(
        "the rows that are not withheld", (one["id"] for one in world.view.having(withheld=None)), served
    )
    assert_same(
        "the list of what is served", owner.listed(all_projects=True, filter={"served": True}), served
    )
    facets, overview = world.ask("memory.facets", all_projects=True), world.ask("overview.get")
    counts = {
        "facets.served": (facets["served"], len(served)),
        "facets.total": (facets["total"], len(memories)),
        "facets.states": (
            Counter({facet["value"]: facet["count"] for facet in facets["states"]}),
            Counter(memory["state"] for memory in memories.values()),
        ),
        "overview.served": (
            next(one["count"] for one in overview["figures"] if one["name"] == "served"),
            len(served),
        ),
        "overview.to_review": (overview["to_review"], len(world.view.reviews)),
        "project.memories": (
            sum(one["memories"] for one in world.ask("project.list")["items"]),
            len(memories),
        ),
        "person.memories": (
            Counter({key: person["memories"] for key, person in world.view.people.items()}),
            Counter(person for memory in memories.values() for person in people_of(memory)),
        ),
    }
    for name, (counted, expected) in counts.items():
        assert counted == expected, f"a count is wrong: {name} is {counted}, not {expected}"


def is_granted(grant, memory):
    category = None if memory.get("filed") else memory.get("category", "").lower()
    return (
        not grant.paused
        and memory["project"] in grant.projects
        and (grant.categories is None or category in map(str.lower, grant.categories))
        and (
            grant.person is None or all(one.get("external_id") == grant.person for one in memory["subjects"])
        )
    )


@check
def each_agent_is_served_just_that(world):
    model, served = world.model, servable(world)
    for agent, grant in model.grants.items():
        forgotten = {item["memories"][0] for item in world.view.items("forget") if item["actor"] == agent}
        expected = {key for key in served - forgotten if is_granted(grant, world.view.memories[key])}
        connection = world.connection(agent)
        listed = set(connection.listed(all_projects=True))
        if grant.categories:
            # What is derived is also limited by its sources' categories, which no list shows.
            expected -= {key for key in expected - listed if model.memories[key].parents}
        assert_same(f"the list of {agent}", listed, expected)
        project = grant.projects[world.number % len(grant.projects)]
        expected = {key for key in expected if model.memories[key].project == project}
        assert_same(f"the recall of {agent}", connection.recalled(project=project, **EVERYTHING), expected)
        if not grant.person:
            preview = world.ask("recall.preview", agent=agent, project=project, **EVERYTHING)["recalled"]
            assert_same(f"the preview as {agent}", (one["id"] for one in preview["items"]), expected)
        profile = {memory["id"] for memory in connection.call("memory.profile", project=project)["items"]}
        assert profile <= expected, f"a profile has what is not served: {profile - expected} for {agent}"
        for key in listed:
            model.memories[key].used_at = model.now


@check
def a_hook_delivers_what_the_owner_is_shown(world):
    """For one agent at a time. The check before has shown that its list is right."""
    agent, grant = list(world.model.grants.items())[world.number % len(world.model.grants)]
    project = grant.projects[world.number // len(world.model.grants) % len(grant.projects)]
    hook = world.connection(agent, project)
    served = {key: world.view.memories[key] for key in hook.listed()}
    standing = {
        key
        for key, memory in served.items()
        if memory["rule"] or memory["pinned"] or (memory["kind"] == "procedural" and memory["confirmed"])
    }
    block = hook.call("hook.deliver", profile=True)["block"]
    given, left_out = MEMORY_LINE.findall(block), []
    if not grant.person:
        shown = world.ask("profile.preview", agent=agent, project=project)
        assert shown["block"] == block, f"the preview as {agent} is not what its hook delivers"
        left_out = [one["memory"]["id"] for one in shown["left_out"]]
    if grant.person and "more left out" in block:
        left_out = standing - set(given)
    assert_same(f"the profile of {agent}, with what it leaves out", [*given, *left_out], standing)
    rules = MEMORY_LINE.findall(block.partition("<memories>")[0])
    assert_same(f"the rules of {agent}", rules, (key for key in given if served[key]["rule"]))
    for memory in list(world.view.memories.values())[:: max(1, len(world.view.memories) // 2)]:
        brought_up = hook.delivered(prompt=memory["text"])
        assert set(brought_up) <= served.keys(), (
            f"a prompt of {agent} brings up what is not served: {brought_up}"
        )
        assert brought_up or memory["id"] not in served, f"its own text brings up nothing: {memory}"


def _reply_or_error(world, method, **params):
    try:
        return world.ask(method, **params)
    except RpcError as error:
        if error.code != "not_found":
            raise
        return error.message


@check
def nothing_erased_is_in_a_reply_and_history_is_whole(world):
    export = world.ask("memory.export", all_projects=True, format="json")["content"]
    replies = {"the owner's lists": vars(world.view), "the export": export}
    for report in world.reports[-4:]:
        reply = json.dumps(_reply_or_error(world, "import.status", id=report))
        # It has these from its file, and not from the store.
        of_file = world.read_again.get(report, set())
        replies[f"the report of {report}"] = sorted(words_in(reply) - of_file)
    gone = world.before.memories.keys() - world.view.memories.keys()
    reworded = [
        key for key, old in world.before.memories.items() if old["text"] != world.model.memories[key].text
    ]
    for key in sorted({*gone, *reworded}, key=world.label)[:3]:
        replies[f"the details of {key}"] = _reply_or_error(world, "memory.details", id=key)
        entries = world.connection().pages("audit.list", memory=key, names=True)
        replies[f"the log of {key}"] = [
            world.ask("audit.get", seq=one["seq"]) for one in entries[:2] + entries[-2:]
        ]
    allowed = world.model.words(Fate.STORED, Fate.ROLLED_BACK)
    for name, reply in replies.items():
        left = words_in(json.dumps(reply)) - allowed
        assert not left, f"erased text is in a reply: {name} has {sorted(left)}"
    for key in world.view.memories:
        lost = [text for text in world.model.memories[key].history if text not in export]
        assert not lost, f"an earlier text is gone that nobody erased: {lost} of {key}"


@check
def nothing_erased_is_in_the_store(world):
    """Right after an erasure. Backups are scrubbed later, so `disk.stop_and_search` looks at them."""
    if words_in(json.dumps(vars(world.before))) - world.model.words(Fate.STORED, Fate.ROLLED_BACK):
        disk.assert_clean(world, [world.mempane.database])
