"""A note that is cut out of its file still means what it meant there."""

import os
import time
from datetime import UTC, datetime

from support import made_up
from transfer.importing import counts

RULE = "Never edit an existing file"
STEPS = "1. Tag the commit\n2. Build the image\n3. Migrate the database\n4. Switch the traffic"


def topic(body):
    return f"---\nname: Kiln\ntype: project\n---\n{body}\n"


def test_a_rule_keeps_the_paths_that_it_is_for(importer, subtests):
    for name, matter, scope in [
        ("a.mdc", "globs: db/migrations/*.sql\nalwaysApply: false", "For `db/migrations/*.sql`: "),
        ("a.mdc", "globs: *.sql", "For `*.sql`: "),
        ("a.md", 'paths:\n  - "db/**"\n  - "*.sql"', "For `db/**, *.sql`: "),
        ("a.instructions.md", "applyTo: '**/*.sql'", "For `**/*.sql`: "),
        ("a.mdc", "globs: db/*.sql\nalwaysApply: true", ""),
        ("a.instructions.md", "applyTo: '**'", ""),
    ]:
        with subtests.test(matter):
            assert importer.split(name, f"---\n{matter}\n---\n- {RULE}\n") == [scope + RULE]


def test_instructions_in_a_subfolder_keep_that_folder(importer):
    (importer.folder / "repo/.git").mkdir(parents=True)
    assert importer.split("repo/db/old/CLAUDE.md", f"- {RULE}\n") == [f"In `db/old/`: {RULE}"]
    assert importer.split("repo/.claude/CLAUDE.md", f"- {RULE}\n") == [RULE]


def test_a_sequence_is_one_memory_with_its_numbers(importer):
    assert importer.split("a.md", f"## Release\n\n{STEPS}\n") == [f"Release:\n{STEPS}"]
    assert importer.split("a.md", f"To release:\n{STEPS}\n") == [f"To release:\n{STEPS}"]
    bare = "1. Tag the commit\n2. Then build the image"
    assert importer.split("a.md", bare) == [bare]


def test_numbers_that_only_count_facts_make_no_sequence(importer):
    assert importer.split("a.md", "1. The van is red\n2. The door is blue\n") == [
        "The van is red",
        "The door is blue",
    ]


def test_steps_of_a_long_sequence_keep_their_numbers(importer):
    steps = [f"{n}. Open valve {n + 100}" for n in range(1, 41)]
    assert importer.split("a.md", "# Start\n" + "\n".join(steps)) == [f"Start: {step}" for step in steps]


def test_an_item_keeps_its_lead_in(importer, subtests):
    for before in ["Never execute:\n", "**Never execute:**\n\n", "It runs at night.\nNever execute:\n"]:
        with subtests.test(before):
            texts = importer.split("a.md", f"{before}- make reset\n- make wipe\n")
            assert texts[-2:] == ["Never execute: make reset", "Never execute: make wipe"]


def test_a_reason_stays_with_its_rule(importer, subtests):
    for form in ["{}\n\n{}\n\n{}\n", "- {}\n- {}\n- {}\n", "- {}\n\n{}\n\n- {}\n"]:
        with subtests.test(form):
            content = form.format("Tests use a real database", "**Why:** a mock hid a fault", "It is red")
            assert importer.split("a.md", content) == [
                "Tests use a real database\n**Why:** a mock hid a fault",
                "It is red",
            ]


def test_a_note_is_as_old_as_its_file(importer, agent):
    then = time.time() - 200 * 24 * 3600
    for name, content in {"a.md": "- The van is red\n", "b.txt": "The van is slow\n"}.items():
        os.utime(importer.save(name, content), (then, then))
    importer.run(importer.folder)
    day = datetime.fromtimestamp(then, UTC).date().isoformat()
    assert [memory["observed_at"][:10] for memory in importer.memories()] == [day] * 2
    block = agent.call("memory.recall", query="van")["block"]
    assert ("The van is red" in block, "today" in block) == (True, False)


def test_a_section_sign_parts_entries(importer):
    for name in ["a.md", "a.txt"]:
        assert importer.split(name, "The van is red\n§\nThe door is blue\n") == [
            "The van is red",
            "The door is blue",
        ]


def test_an_index_line_arrives_if_it_says_more_than_its_topic(importer):
    importer.save("kiln.md", topic("The kiln is fired on Mondays."))
    importer.save("van.md", topic("The van is parked behind the shed."))
    importer.save(
        "MEMORY.md", "- [Kiln](kiln.md) — it reaches 1280 degrees\n- [Van](van.md) — parked behind shed\n"
    )
    assert counts(importer.run(importer.folder)) == {"stored": 3}
    assert "Kiln (kiln.md): it reaches 1280 degrees" in importer.texts()


def test_a_secret_costs_a_topic_or_a_sequence_only_its_own_line(importer, subtests):
    secret = made_up.token()
    facts = ["The kiln is red", f"The token is {secret}", "The kiln is old"]
    for content in [
        topic("\n\n".join(facts)),
        topic("".join(f"- {fact}\n" for fact in facts)),
        topic("\n".join(f"{fact}." for fact in facts)),
        "# Kiln\n" + "".join(f"{n}. {fact}\n" for n, fact in enumerate(facts, 1)),
    ]:
        with subtests.test(content.replace(secret, "")):
            report, memories = importer.alone("kiln.md", content)
            kept = " ".join(memory["text"] for memory in memories)
            assert (report["refused"], report["secrets"]) == (1, 1)
            assert [fact in kept for fact in facts] == [True, False, True]
            assert secret not in f"{report}{memories}"


def test_a_list_that_is_pasted_again_shows_what_was_erased_and_what_changed(importer, owner):
    importer.paste("The van is red\nThe door is blue\nThe API listens on port 8080\n")
    owner.call("memory.erase", ids=owner.listed(query="van"))
    report = importer.paste("The van is red\nThe door is blue\nThe API listens on port 9090\n")
    assert counts(report) == {"refused": 1, "duplicate": 1, "stored": 1}
    assert [item["type"] for item in owner.pages("review.list")] == ["contradiction"]
