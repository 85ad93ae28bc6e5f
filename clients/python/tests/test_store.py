import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from enum import Enum
from uuid import uuid4

import pytest
from langgraph.store.base import GetOp, ListNamespacesOp, MatchCondition, PutOp, SearchOp
from langgraph.store.memory import InMemoryStore

from mempane import HeldError, RefusedError
from mempane.langgraph import MempaneStore
from support import in_days, instant, made_up, wait_until

LABELS = ["a", "ab", "a/b", "東京", "50% "]
KEYS = ["k", "K", "k ", "a", "x/y", "%2F", ""]
WORDS = ["red", "Red", "red ", "two\nlines", 'a "quote" \\n', "", "{}", "größer"]
DAY = 24 * 60


@pytest.fixture
def store(client):
    return MempaneStore(client)


def random_op(rng):
    def namespace(least, labels=LABELS):
        return tuple(rng.choices(labels, k=rng.choice([least, 1, 1, 2])))

    def value():
        extras = {
            "word": rng.choice(WORDS),
            "list": rng.sample([1, 2, None], 2),
            "in": {"n": rng.randrange(3)},
        }
        return {"n": rng.choice([0, 1, 2.5, 4])} | dict(rng.sample(list(extras.items()), rng.randrange(4)))

    def condition():
        order = {rng.choice(["$eq", "$ne", "$gt", "$gte", "$lt", "$lte"]): rng.randrange(4)}
        return rng.choice(
            [None, {"n": order}, {"word": rng.choice(WORDS)}, {"in": {"n": 1}}, {"list": [1, 2]}]
        )

    def paths():
        kinds = rng.sample(["prefix", "suffix"], rng.randrange(3))
        return tuple(MatchCondition(kind, namespace(1, [*LABELS, "*"])) for kind in kinds)

    item = namespace(1), rng.choice(KEYS)
    return rng.choice(
        [
            PutOp(*item, value()),
            PutOp(*item, value(), ttl=rng.choice([None, DAY, 2 * DAY])),
            PutOp(*item, None),
            GetOp(*item),
            SearchOp(namespace(0), condition(), limit=1000),
            ListNamespacesOp(paths(), rng.choice([None, 1, 2]), rng.randint(1, 9), rng.randrange(3)),
        ]
    )


def comparable(result):
    """Without times, and without the order of a search, in which LangGraph's own stores differ."""
    if isinstance(result, list):
        return result if result and isinstance(result[0], tuple) else sorted(map(comparable, result))
    return result and (result.namespace, result.key, result.value)


def without_emptied_namespaces(reference):
    """`InMemoryStore` goes on listing a namespace that was emptied, or only read. Database stores do not."""
    fresh = InMemoryStore()
    fresh.batch([PutOp(item.namespace, item.key, item.value) for item in reference.search((), limit=10_000)])
    return fresh


@pytest.mark.parametrize("seed", range(4))
def test_random_operations_are_answered_as_by_the_in_memory_store(store, seed):
    rng, reference = random.Random(seed), InMemoryStore()
    for _ in range(150):
        ops = [random_op(rng) for _ in range(rng.randint(1, 4))]
        expected = [comparable(without_emptied_namespaces(reference).batch([op])[0]) for op in ops]
        assert list(map(comparable, store.batch(ops))) == expected, ops
        reference.batch(ops)
    everything = store.search((), limit=1000)
    assert comparable(everything) == comparable(reference.search((), limit=1000))
    assert [
        item for start in range(0, 200, 25) for item in store.search((), offset=start, limit=25)
    ] == everything


def test_every_shape_of_value_comes_back(store):
    for value in [{}, *({"text": word} for word in WORDS), {"text": '{"n": 1}'}, {"a b": "red"}, {"n": None}]:
        store.put(("a",), "k", value)
        assert store.get(("a",), "k").value == value


def test_the_owner_reads_and_corrects_the_text(store, owner):
    store.put(("shop",), "depot", {"fact": "Orders ship from Leipzig."})
    store.put(("shop",), "stock", {"item": "cable", "count": 4})
    depot, stock = owner.pages("memory.list", sort="oldest")
    assert (depot["key"], depot["text"]) == ("langgraph/shop/depot", "Orders ship from Leipzig.")

    owner.correct(depot["id"], text="Orders ship from Halle.")
    owner.correct(stock["id"], text=stock["text"].replace("4", "40"))
    assert store.get(("shop",), "depot").value == {"fact": "Orders ship from Halle."}
    assert [item.key for item in store.search((), filter={"count": {"$gt": 10}})] == ["stock"]
    owner.correct(stock["id"], text="Cables are sold out.")
    assert store.get(("shop",), "stock").value == {"text": "Cables are sold out."}

    store.put(("shop",), "depot", {"fact": "Orders ship from Halle."})
    with pytest.raises(HeldError):
        store.put(("shop",), "depot", {"fact": "Orders ship from Erfurt."})
    with pytest.raises(HeldError):
        store.delete(("shop",), "depot")
    owner.call("memory.pause", ids=[stock["id"]])
    assert store.get(("shop",), "stock") is None


def test_a_secret_is_refused_wherever_it_is_and_the_rest_of_the_batch_is_stored(store, client):
    token = made_up.token()
    for put in [
        PutOp(("a",), "k", {"n": 1, "log": f"first line\n{token}"}),
        PutOp(("a",), "k", {"user": "ada", "password": made_up.password()}),
        PutOp(("a",), "k", {"password": made_up.password()}),
        PutOp(("a",), token, {"n": 1}),
        PutOp((token,), "k", {"n": 1}),
    ]:
        with pytest.raises(RefusedError):
            store.batch([put, PutOp(("a",), "fine", {"n": 1})])
    told = []
    MempaneStore(client, on_not_stored=lambda op, error: told.append(error.code)).put(("a",), token, {})
    assert told == ["refused"]
    assert [item.key for item in store.search(())] == ["fine"]


def test_a_pause_serves_nothing_and_refuses_changes(store, owner):
    store.put(("a",), "k", {"n": 1})
    owner.call("project.pause")
    assert store.search(()) == []
    for value in ({"n": 2}, None):
        with pytest.raises(RefusedError, match="paused"):
            store.batch([PutOp(("a",), "k", value)])


def test_a_query_is_ranked_by_recall_within_the_namespace_and_filter(store):
    long = "The Leipzig depot. " + "Shelves hold cables and plugs. " * 500
    store.batch([PutOp(("shop",), f"{n}", {"fact": f"Leipzig shelf {n}", "n": n}) for n in range(12)])
    store.put(("shop",), "long", {"fact": long})
    store.put(("shop",), "other", {"fact": "Returns go to Halle."})
    store.put(("shops",), "outside", {"fact": "Returns go to Halle."})
    assert [item.key for item in store.search(("shop",), query="where do returns go?")] == ["other"]
    assert store.search(("shop",), query="depot")[0].value == {"fact": long}
    assert [item.key for item in store.search((), query="Leipzig", filter={"n": 0}, limit=1)] == ["0"]
    assert len(store.search((), query="Leipzig", offset=10)) == 3


def days_left(owner):
    [memory] = owner.pages("memory.list", filter={"state": "active"})
    return in_days(memory["expires_at"]) if "expires_at" in memory else None


@pytest.mark.parametrize("values", [range(6), [1] * 6], ids=["new values", "the same value"])
def test_an_item_has_the_ttl_of_its_last_put(client, owner, values):
    store = MempaneStore(client, default_ttl=2 * DAY)
    ttls = [{}, {"ttl": DAY}, {"ttl": 500 * DAY}, {"ttl": None}, {"ttl": None}, {"ttl": 3 * DAY}]
    for n, ttl, days in zip(values, ttls, [2, 1, 500, None, None, 3], strict=True):
        store.put(("a",), "k", {"n": n}, **ttl)
        assert (days_left(owner), store.get(("a",), "k").value) == (days, {"n": n})
    assert len(owner.listed()) == 1


def test_an_item_whose_ttl_is_over_is_gone_and_can_be_put_again(store, owner):
    store.put(("a",), "k", {"n": 9}, ttl=0.005)
    wait_until(lambda: store.get(("a",), "k") is None)
    assert store.list_namespaces() == []
    store.put(("a",), "k", {"n": 9})
    assert (days_left(owner), store.get(("a",), "k").value) == (None, {"n": 9})


def test_another_agents_new_value_has_its_own_ttl(mempane, new_client, store, owner):
    stores = [store, MempaneStore(new_client(mempane.agent("shop").token))]
    for n, days in enumerate([2, 5, 1, None, 3]):
        stores[n % 2].put(("a",), "k", {"n": n}, ttl=days and days * DAY)
        assert (days_left(owner), store.get(("a",), "k").value) == (days, {"n": n})


def test_a_put_leaves_the_owners_date(store, owner):
    store.put(("a",), "k", {"n": 1})
    owner.call("memory.set_expiry", ids=owner.listed(), expires_at=instant(days=3))
    for n, ttl in enumerate([None, 9 * DAY]):
        store.put(("a",), "k", {"n": n}, ttl=ttl)
        assert (days_left(owner), store.get(("a",), "k").value) == (3, {"n": n})


def test_writers_of_one_item_do_not_fail_each_other(store, owner):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda n: store.put(("a",), "k", {"n": n}), range(9)))
    assert len(owner.listed(filter={"state": "active"})) == 1


def test_the_async_methods(store):
    async def use():
        await store.aput(("a", "b"), "k", {"day": "2026-03-01"})
        await store.aput(("a", "b"), "no day", {})
        return await store.asearch(("a",), filter={"day": {"$gte": "2026-01-01"}})

    assert [item.key for item in asyncio.run(use())] == ["k"]


def test_dates_ids_and_enums_are_stored_as_json(store):
    order, size, noon = uuid4(), Enum("Size", {"LARGE": "L"}), datetime(2026, 3, 1, 12, tzinfo=UTC)
    store.put(("a",), "k", {"at": noon, "days": [date(2026, 3, 2)], "order": order, "size": size.LARGE})
    assert store.get(("a",), "k").value == {
        "at": "2026-03-01T12:00:00+00:00",
        "days": ["2026-03-02"],
        "order": str(order),
        "size": "L",
    }
    with pytest.raises(TypeError, match="bytes"):
        store.put(("a",), "k", {"image": b""})


def test_a_query_may_be_a_long_message(store):
    store.put(("shop",), "depot", {"fact": "Orders ship from Leipzig."})
    assert [item.key for item in store.search((), query="Leipzig orders: " + "東" * 4000)] == ["depot"]


def test_deleting_an_item_leaves_none_of_its_values(store, owner, agent):
    for days in [1, 2, 3]:
        store.put(("a",), "k", {"days": days}, ttl=days * DAY)
    agent.store("{}", key="langgraph/a/k")
    assert len(owner.listed()) == 2
    store.delete(("a",), "k")
    assert owner.listed() == []
