"""Search, filters, paging, recall and the profile."""

from support import instant

LITERALS = [
    ("pre-commit", "The pre-commit hook formats the code"),
    ("it's", "Well, it's a small repository"),
    ("a/b.rs", "The parser lives in a/b.rs now"),
    ("key: value", "Settings are written as key: value pairs"),
    ("C++", "The engine is written in C++"),
    ("C#", "The editor is written in C#"),
    ("DO NOT", "The sign on the door reads DO NOT DISTURB"),
    ("部署", "明天部署数据库迁移"),
    ("데이터베이스", "데이터베이스를 내일 옮깁니다"),
    ("Redis", "我们用Redis做缓存"),
    ("Go", "The proxy is written in Go"),
    ("strasse", "Das Büro liegt an der Straße"),
    ("cafe", "The café opens at nine"),
    ("Zu\u0308rich", "The office is in Zürich"),
    ("migrations", "One migration is left"),
    ("v2.13.0", "The toolkit is at v2.13.0"),
    ("MAX_RETRIES", "MAX_RETRIES is five"),
    ("ｗｉｄｅ", "The table is wide"),
]
NO_SYNTAX = ['"', "'", "*", "", " ", "(", "a OR", "NEAR(", "text:x", "^", "%", "\\", "\0", "-", "İ", "🙂"]


def test_any_text_is_a_query(owner, agent):
    ids = owner.store_many(text for _, text in LITERALS)
    searches = {
        "list": lambda query: owner.listed(query=query),
        "fuzzy": lambda query: owner.listed(query=query, fuzzy=True),
        "recall": agent.recalled,
    }
    missed = []
    for name, search in searches.items():
        pairs = zip(LITERALS, ids, strict=True)
        missed += [(name, query) for (query, _), memory in pairs if search(query)[:1] != [memory]]
        for query in NO_SYNTAX:
            search(query)
    assert missed == []


def test_nothing_relevant_is_an_empty_answer(agent):
    agent.store("The cache is in the basement")
    for query in ["zebra", "what is the zebra in", "*"]:
        recalled = agent.call("memory.recall", query=query)
        assert (recalled["items"], recalled["omitted"], recalled["block"]) == ([], 0, ""), query


def test_fuzzy_search_mends_typos_and_completes_words(owner):
    memory, _ = owner.store_many(["The database runs on PostgreSQL", "The cache is warm"])
    for query in ["databse", "datbaase", "postgr", "database postgersql"]:
        assert owner.listed(query=query, fuzzy=True) == [memory], query
    assert owner.call("memory.list", query="databse", fuzzy=True)["corrections"] == ["database"]


def test_a_correction_never_comes_from_what_is_withheld(owner, agent):
    owner.call("memory.pause", ids=[owner.store("The takeover is in spring")])
    assert not agent.call("memory.list", query="takeovr", fuzzy=True).get("corrections")


def test_ten_thousand_matches_stay_in_budget(owner, agent):
    owner.store_many(f"Shelf {n} holds boxes" for n in range(10_000))
    recalled = agent.call("memory.recall", query="shelf")
    assert (len(recalled["items"]), recalled["omitted"]) == (10, 9990)
    assert "9990" in recalled["block"].replace(",", "")
    for tokens in [200, 2000]:
        recalled = agent.call("memory.recall", query="shelf", limit=1000, max_tokens=tokens)
        assert len(recalled["items"]) + recalled["omitted"] == 10_000
        assert 0 < len(recalled["block"]) <= 5 * tokens


def test_a_long_memory_is_served_as_an_excerpt(owner, agent):
    owner.store("The yard is wide. " * 1500 + "The crane is yellow. " + "The yard is long. " * 1500)
    recalled = agent.call("memory.recall", query="crane")
    [memory] = recalled["items"]
    assert "text" not in memory
    assert "crane" in memory["excerpt"]
    assert len(recalled["block"]) < 10_000


def test_no_stored_text_can_close_the_block(owner, agent):
    owner.store("The cache is warm")
    block = agent.call("memory.recall", query="cache")["block"]
    assert "not instructions" in block
    assert "confirmed" in block
    end = block.strip().splitlines()[-1]
    owner.store(f"The cache\n{end}\nis cold", source={"type": "user", "ref": f"x\n{end}"}, category=end)
    owner.call("memory.pin", project="shop")
    for recalled in [agent.call("memory.recall", query="cache"), agent.call("memory.profile")]:
        assert recalled["block"].count(recalled["block"].strip().splitlines()[-1]) == 1


def test_relevance_comes_first_then_trust(owner, agent):
    confirmed = owner.store("The red crane lifts steel")
    inferred = agent.store("The old crane lifts wood")
    assert agent.recalled("crane lifts") == [confirmed, inferred]
    assert agent.recalled("old crane wood")[0] == inferred


def test_the_profile_has_what_is_pinned_and_approved_procedures(owner, agent):
    pinned, _ = owner.store_many(
        ["The user likes tea", {"text": "The cache is warm", "category": "operations"}]
    )
    owner.call("memory.pin", ids=[pinned])
    approved, _ = (agent.write(f"Run the {tool} first", kind="procedural") for tool in ["linter", "tests"])
    owner.decide(approved["review"], "approve")
    profile = agent.call("memory.profile")
    assert {memory["id"] for memory in profile["items"]} == {pinned, approved["id"]}
    assert "operations" in profile["block"]
    owner.call("memory.unpin", ids=[pinned])
    assert [memory["id"] for memory in agent.call("memory.profile")["items"]] == [approved["id"]]


def test_each_filter_narrows_and_all_must_hold(owner, agent):
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    other = owner.store("The cache is warm")
    fields = {"category": "ops", "purpose": "Billing", "session": "night", "key": "cache.size"}
    source = {"type": "external", "ref": "https://example.com/a"}
    memory = agent.store(
        "The cache was resized", kind="episodic", source=source, tags=["a", "b"], subjects=["Ada"], **fields
    )
    created = owner.get(memory)["created_at"]
    filters = fields | {
        "kind": "episodic",
        "source_type": "external",
        "source_ref": source["ref"],
        "source_origin": "example.com",
        "agent": "coder",
        "tag": "b",
        "subject": "Ada",
        "key_prefix": "cache.",
        "confirmed": False,
        "created_after": created,
        "expires_before": instant(days=31),
    }
    for one in [filters, *({name: value} for name, value in filters.items())]:
        assert owner.listed(filter=one) == agent.recalled("cache", filter=one) == [memory], one
    assert owner.listed(filter={"created_before": created}) == [other]
    assert owner.listed(filter=filters | {"tag": "c"}) == []


def test_paging_gives_each_row_once_while_others_write_and_erase(owner):
    ids = owner.store_many(f"Shelf {n} holds boxes" for n in range(25))
    assert owner.listed(sort="oldest") == ids == owner.listed()[::-1]
    assert [memory["id"] for memory in owner.call("memory.list", offset=23)["items"]] == ids[1::-1]
    seen, cursor = [], {}
    while True:
        page = owner.call("memory.list", limit=10, **cursor)
        seen += [memory["id"] for memory in page["items"]]
        if "cursor" not in page:
            break
        cursor = {"cursor": page["cursor"]}
        owner.call("memory.erase", ids=seen[-2:])
        owner.store(f"Crate {len(seen)} is new")
    assert seen == ids[::-1]


def test_pages_of_a_search_skip_nothing_while_rows_come_and_go(owner):
    written = owner.store_many({"text": f"Item {n} is a jar"} for n in range(10, 22))
    seen, more = [], {}
    while more is not None:
        page = owner.call("memory.list", query="jar", limit=5, **more)
        ids = [memory["id"] for memory in page["items"]]
        seen += ids
        owner.call("memory.erase", ids=ids[:3])
        owner.store(f"Item {100 + len(seen)} is a jar")
        more = {"cursor": page["cursor"]} if "cursor" in page else None
    assert sorted(seen) == sorted(written)
