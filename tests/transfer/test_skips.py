"""What is not read as memories is counted and named."""

import json

import pytest

from support import made_up
from transfer.importing import counts, json_lines, skips, zipped

SAID = "The van is red"


def claude_code(text):
    message = {"role": "user", "content": text}
    turn = {"parentUuid": None, "isSidechain": False, "sessionId": "s1", "type": "user", "message": message}
    queued = {"type": "queue-operation", "operation": "enqueue", "sessionId": "s1", "content": text}
    return "s1.jsonl", json_lines([queued, turn])


def codex(text):
    message = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": text}]}
    items = [{"type": "session_meta", "payload": {"id": "s1"}}, {"type": "response_item", "payload": message}]
    return "rollout-s1.jsonl", "".join(json.dumps(item, separators=(",", ":")) + "\n" for item in items)


def gemini(text):
    chat = {"sessionId": "s1", "projectHash": "ab12", "messages": [{"type": "user", "content": text}]}
    return "session-s1.json", json.dumps(chat, indent=2)


def tool_result(text):
    return "s1/tool-results/a.txt", text


@pytest.mark.parametrize("client", [claude_code, codex, gemini, tool_result])
def test_a_transcript_is_not_imported_and_is_still_scanned(mempane, importer, client):
    secret = made_up.token()
    name, content = client(f"{SAID}. The token is {secret}")
    importer.save(name, content)
    importer.save("memory/MEMORY.md", "- The door is blue\n")
    report = importer.run(importer.folder)
    assert (counts(report), report["format"]) == ({"stored": 1}, "claude-code")
    assert (skips(report), importer.texts()) == ([(name, 0, "skipped_transcript")], ["The door is blue"])

    scanned = mempane.json("scan", importer.folder, code=1)
    assert [error["file"] for error in scanned["errors"]] == [name] * content.count(secret)
    assert secret not in str(scanned)


def test_links_and_other_kinds_of_file_are_named(mempane, importer):
    outside = importer.save("outside/a.md", "- The door is blue\n")
    folder = importer.save("notes/a.md", f"- {SAID}\n").parent
    importer.save("notes/package.json", '{"name": "shop"}')
    importer.save("notes/photo.png", b"\x89PNG")
    importer.save("notes/z.zip", zipped({"plan.pdf": "%PDF"}))
    (folder / "linked").symlink_to(outside.parent)
    (folder / "linked.md").symlink_to(outside)
    expected = [
        ("linked", 0, "skipped_link"),
        ("linked.md", 0, "skipped_link"),
        ("package.json", 0, "skipped_format"),
        ("photo.png", 0, "skipped_format"),
        ("z.zip/plan.pdf", 0, "skipped_format"),
    ]
    for report in [mempane.json("scan", folder), importer.run(folder, dry_run=True), importer.run(folder)]:
        assert (counts(report), skips(report)) == ({"stored": 1}, expected)
    printed = mempane.run("scan", folder).stdout
    assert [words for words in ["Skipped: 5", *(name for name, *_ in expected)] if words not in printed] == []

    for link in ["linked", "linked.md"]:
        assert counts(mempane.json("scan", folder / link)) == {"stored": 1}


def test_tags_imports_and_comments_are_no_memories(importer):
    lines = [
        "@AGENTS.md",
        "<tool-notes>",
        f"- {SAID}",
        "</tool-notes>",
        "<!-- Written by a tool, which will write it again when it next runs.",
        "",
        "Ask before you change it. -->",
        "The door is blue",
    ]
    report, memories = importer.alone("CLAUDE.md", "\n".join(lines))
    assert [memory["text"] for memory in memories] == [SAID, "The door is blue"]
    assert skips(report) == [("CLAUDE.md", line, "skipped_comment") for line in [1, 2, 4, 5]]


def test_markup_in_code_stays(importer):
    content = "The page is:\n\n```html\n<main>\n<!-- empty -->\n</main>\n```\n"
    report, [memory] = importer.alone("a.md", content)
    assert ("<main>\n<!-- empty -->\n</main>" in memory["text"], skips(report)) == (True, [])


def test_all_are_counted_where_only_the_first_are_named(importer):
    report = importer.run(importer.save("a.zip", zipped({f"{n}.png": "" for n in range(250)})))
    assert (report["skipped"], len(report["skips"])) == (250, 200)
