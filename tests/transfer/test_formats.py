"""Each tool's files, detected by their content."""

import gzip
import json

from support import in_days
from transfer.importing import counts, json_lines, zipped

FACTS = ["The kiln reaches 1,240 degrees", "Glazes are mixed on Fridays"]
NOTES = f"## Studio\n\n- {FACTS[0]}\n- {FACTS[1]}\n"
CLAUDE_AI = {"conversations_memory": NOTES, "account_uuid": "a1"}
LETTA = {"agents": [], "blocks": [{"label": "human", "value": "\n\n".join(FACTS), "description": "About"}]}
MEM0 = [{"id": str(n), "memory": fact, "metadata": None, "user_id": "u1"} for n, fact in enumerate(FACTS)]
GRAPH = [
    {"type": "entity", "name": "Studio", "entityType": "place", "observations": [fact]} for fact in FACTS
]

FILES = {
    "mem0/memories.json": json.dumps({"results": MEM0, "count": 2}, indent=2),
    "mem0-bare/memories.json": json.dumps(MEM0),
    "claude-object/memories.json": json.dumps(CLAUDE_AI),
    "claude-array/memories.json": json.dumps([CLAUDE_AI]),
    "claude.zip": zipped({"memories/a1.json": json.dumps(CLAUDE_AI)}),
    "claude-projects.json": json.dumps({"project_memories": {"p1": FACTS[0], "p2": FACTS[1]}}),
    "claude-files.json": json.dumps({"memory_files": [{"path": "/studio.md", "content": NOTES}]}),
    "agent.af": json.dumps(LETTA),
    "quoted.af": json.dumps(json.dumps(LETTA)),
    "strings.json": json.dumps(FACTS),
    "misnamed.txt": json.dumps(MEM0),
    "MEMORY.md": NOTES,
    "AGENTS.md": NOTES,
    ".cursorrules": NOTES,
    "lines.txt": "\n".join(FACTS),
    "table.csv": "text\n" + "".join(f'"{fact}"\n' for fact in FACTS),
}


def test_every_format_gives_its_facts_as_unconfirmed_imports(importer, subtests):
    for name, content in FILES.items():
        with subtests.test(name):
            report, memories = importer.alone(name, content)
            assert (report["errors"], len(memories)) == ([], 2), memories
            for fact, memory in zip(FACTS, memories, strict=True):
                assert fact in memory["text"]
                assert (memory["source"]["type"], memory["confirmed"]) == ("import", False)
                assert name.rpartition("/")[2] in memory["source"]["ref"]
                assert memory["author"] != "owner"
                assert memory["trust"] == 3
                assert memory["state"] == "pending" or in_days(memory["expires_at"]) == 365


def test_a_graph_keeps_entities_and_relations(importer):
    relation = {"type": "relation", "from": "Studio", "to": "Harbour Guild", "relationType": "belongs_to"}
    bare = {"type": "entity", "name": "Harbour Guild", "entityType": "association", "observations": []}
    parts = [["Studio", "place"], *(["Studio", fact] for fact in FACTS), ["Studio", "Guild"], ["association"]]
    for name in ["memory.jsonl", "memory.json"]:
        _, memories = importer.alone(name, json_lines([*GRAPH, GRAPH[0], relation, bare]))
        for words, memory in zip(parts, memories, strict=True):
            assert all(word in memory["text"] for word in words), memory["text"]


def test_pasted_chatgpt_memories_keep_their_dates_and_lose_the_page(mempane, importer):
    pasted = (
        "Saved memories\nManage\n\n1. [2026-01-02]. Owns a grey cat\n[2026-02-03] - Cycles to work\n"
        "[unknown] - Plays the oboe\nGrows tomatoes\nDelete all\n"
    )
    mempane.run("import", "-", "-p", "shop", stdin=pasted)
    assert [(one["text"], one.get("observed_at", "")[:10]) for one in importer.memories()] == [
        ("Owns a grey cat", "2026-01-02"),
        ("Cycles to work", "2026-02-03"),
        ("Plays the oboe", ""),
        ("Grows tomatoes", ""),
    ]


def test_mem0_keeps_its_dates(importer):
    dates = {"created_at": "2025-07-01T09:30:00.123456-07:00", "updated_at": None}
    _, [memory] = importer.alone("m.json", json.dumps([MEM0[0] | dates | {"expiration_date": "2091-03-04"}]))
    assert memory["observed_at"].startswith("2025-07-01T16:30:00")
    assert memory["expires_at"].startswith("2091-03-04")


def test_openmemory_skips_deleted_rows_and_keeps_states(importer):
    rows = [
        {"id": state, "content": f"The {thing} is blue", "state": state, "categories": ["home"], "app": "x"}
        for state, thing in {"active": "door", "paused": "van", "archived": "roof", "deleted": "gate"}.items()
    ]
    files = {
        "memories.json": json.dumps({"apps": [], "memories": [row | {"user_id": "u1"} for row in rows]}),
        "memories.jsonl.gz": gzip.compress(json_lines(rows).encode()),
    }
    _, memories = importer.alone("export.zip", zipped(files))
    assert [(one["text"], one["state"], one["paused"]) for one in memories] == [
        ("The door is blue", "active", False),
        ("The van is blue", "active", True),
        ("The roof is blue", "archived", False),
    ]


def test_a_whole_claude_ai_archive_gives_memories_and_no_conversations(importer):
    message = {"uuid": "m1", "text": "Hello there", "sender": "human", "content": []}
    files = {
        "users.json": json.dumps([{"uuid": "a1", "full_name": "Ida Brandt"}]),
        "conversations.json": json.dumps([{"uuid": "c1", "name": "Chat", "chat_messages": [message]}]),
        "memories.json": json.dumps([CLAUDE_AI]),
    }
    assert len(importer.alone("data.zip", zipped(files))[1]) == 2


def test_basic_memory_keeps_categories_tags_and_relations(importer):
    note = (
        "---\ntitle: Coffee\npermalink: coffee\n---\n# Coffee\n\n## Observations\n"
        "- [method] Pour-over gives a clearer cup #brewing\n\n## Relations\n- pairs_with [[Rye bread]]\n"
    )
    _, [observation, relation] = importer.alone("coffee.md", note)
    assert (observation["category"], observation["tags"]) == ("method", ["brewing"])
    assert "Coffee" in relation["text"]
    assert "Rye bread" in relation["text"]


def test_claude_code_topics_replace_their_index_lines(importer):
    importer.save(
        "memory/MEMORY.md", "- [Kiln](kiln.md) — heat\n- [Tone](tone.md) — style\n- [Van](van.md) — is red"
    )
    front = "name: Kiln\ndescription: How hot it gets\ntype: project\nmodified: 2026-03-04T05:06:07Z"
    importer.save("memory/kiln.md", f"---\n{front}\n---\n{FACTS[0]}\n")
    importer.save(
        "memory/tone.md", "---\nname: Tone\nmetadata:\n  type: feedback\n---\nShort answers go down well\n"
    )
    importer.run(importer.folder / "memory")
    van, kiln, tone = importer.memories()
    assert "is red" in van["text"]
    assert FACTS[0] in kiln["text"]
    assert "type:" not in kiln["text"]
    assert kiln["observed_at"].startswith("2026-03-04T05:06:07")
    assert (tone["kind"], tone["state"]) == ("procedural", "active")


def test_a_folder_and_its_zip_give_the_same(importer):
    files = {"a/one.md": NOTES, "b/two.txt": "The van is red", "photo.png": b"\x89PNG\0\0"}
    for name, content in files.items():
        importer.save(f"folder/{name}", content)
    assert counts(importer.run(importer.folder / "folder")) == {"stored": 3}
    _, memories = importer.alone("folder.zip", zipped(files | {"__MACOSX/a/._one.md": b"\0\5\26\7"}))
    assert [memory["text"] for memory in memories] == importer.texts()


def test_broken_records_are_reported_and_the_rest_arrive(importer, subtests):
    def ten(good, broken):
        return [broken.get(n, good.replace("#", str(n))) for n in range(1, 11)]

    record = '{"memory": "Shelf # holds jars"}'
    files = {
        "first.jsonl": ("\n".join(ten(record, {1: '{"memory": "cut', 7: "[[["})), [1, 7]),
        "later.jsonl": ("\n".join(ten(record, {3: '{"memory": "cut', 7: '{"memory": 7}'})), [3, 7]),
        "array.json": ("[\n" + ",\n".join(ten(record, {3: '{"id": 3}', 7: "null"})) + "\n]", [4, 8]),
        "a.csv": (
            "\n".join(["text,expires", *ten("Shelf # holds jars,", {3: "Lid,soon", 7: ",2091-01-01"})]),
            [4, 8],
        ),
        "quote.csv": (
            "\n".join(["text,expires", *ten("Shelf # holds jars,", {3: "Lid,soon", 7: '"Cut off,'})]),
            [4, 8],
        ),
    }
    for name, (content, lines) in files.items():
        with subtests.test(name):
            report, memories = importer.alone(name, content)
            assert (len(memories), [error["line"] for error in report["errors"]]) == (8, lines), report
            assert all(error["message"] and error["file"] == name for error in report["errors"])


def test_pasted_chatgpt_memories_may_stand_under_a_heading(importer):
    _, memories = importer.alone("pasted.txt", "Saved memories\n\n## Home\nOwns a grey cat\nCycles to work\n")
    assert [memory["text"].removeprefix("Home: ") for memory in memories] == [
        "Owns a grey cat",
        "Cycles to work",
    ]


def test_a_broken_json_list_loses_only_its_broken_records(importer, subtests):
    first, second = [json.dumps(record) for record in MEM0]
    indented = json.dumps({"results": [MEM0[0], {"memory": "SLIP"}, MEM0[1]]}, indent=2)
    for content, line in [
        (f"[{first},\n{second},\n]", 3),
        (f'[\n{first},\n{{"memory": "no end}},\n{second}\n]', 3),
        (f'{{"results": [{first},{second},\n{{"memory": "cut o', 2),
        (indented.replace('"SLIP"', "SLIP"), 9),
    ]:
        with subtests.test(content):
            report, memories = importer.alone("a.json", content)
            assert [memory["text"] for memory in memories] == FACTS
            assert [problem["line"] for problem in report["errors"]] == [line]


def test_short_chatgpt_memories_are_not_taken_for_headings(importer):
    pasted = "Personal Details\n[2026-01-02] - Owns a grey cat\nVegan\nUses Vim\n"
    assert [one["text"] for one in importer.alone("a.txt", pasted)[1]] == [
        "Owns a grey cat",
        "Vegan",
        "Uses Vim",
    ]


def test_a_text_column_goes_before_a_note_column(importer):
    assert [
        one["text"] for one in importer.alone("a.csv", "Note,Text\nlater,The lift is slow\nsoon,")[1]
    ] == ["The lift is slow"]


def test_an_inch_mark_closes_no_quote(importer):
    rows = 'text,category\n"Cut off,b\nThe van is red,c\nIt is 27" wide,d\n"Two\n""lines""",e\n'
    report, memories = importer.alone("a.csv", rows)
    assert [one["text"] for one in memories] == ["The van is red", 'It is 27" wide', 'Two\n"lines"']
    assert [problem["line"] for problem in report["errors"]] == [2]
