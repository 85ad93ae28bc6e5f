"""Files as people save them."""

import json

from transfer.importing import counts

ROWS = [
    ["text", "expires", "source"],
    ["Jörg’s café, by the quay, costs 5 €", "2091-12-31", "Wiki"],
    ["The van is red", "", ""],
]


def table(rows=ROWS, delimiter=",", newline="\n"):
    cells = [[f'"{cell}"' if delimiter in cell else cell for cell in row] for row in rows]
    return "".join(delimiter.join(row) + newline for row in cells)


def essence(memories):
    return [(one["text"], one["expires_at"][:10], "Wiki" in one["source"]["ref"]) for one in memories]


def test_a_table_reads_the_same_however_it_was_saved(importer, subtests):
    clean = essence(importer.alone("clean.csv", table())[1])
    assert clean[0] == (ROWS[1][0], "2091-12-31", True)
    for name, content in {
        "mark": table().encode("utf-8-sig"),
        "utf-16": table(delimiter="\t", newline="\r\n").encode("utf-16"),
        "utf-16 big": ("\ufeff" + table()).encode("utf-16-be"),
        "windows": table(delimiter=";", newline="\r\n").encode("utf-8-sig"),
        "old mac": table(newline="\r"),
        "separator line": "sep=;\n" + table(delimiter=";"),
        "title": "Notes, as of March\n\n" + table(delimiter=";"),
        "padded title": "Our notes;;\n;;\n" + table(delimiter=";"),
        "empty rows": table([ROWS[0], ["", "", ""], ROWS[1], [], ROWS[2], ["", "", ""]]),
        "capitals": table([[" TEXT ", "Expires At", "Source"], *ROWS[1:]]),
        "german": table([["Text", "Ablauf", "Quelle"], *ROWS[1:]], ";"),
        "other order": table([["extra", *reversed(row)] for row in ROWS]),
    }.items():
        with subtests.test(name):
            report, memories = importer.alone("saved.csv", content)
            assert (report["errors"], essence(memories)) == ([], clean)


def test_other_formats_take_a_byte_order_mark(importer, subtests):
    text = ROWS[1][0]
    files = {
        "a.md": f"- {text}\r\n",
        "a.txt": f"{text}\r\n",
        "a.json": json.dumps([text], ensure_ascii=False),
    }
    for name, content in files.items():
        for encoding in ["utf-8-sig", "utf-16"]:
            with subtests.test(f"{name} {encoding}"):
                assert [one["text"] for one in importer.alone(name, content.encode(encoding))[1]] == [text]


def test_a_code_page_is_not_guessed(importer):
    report, memories = importer.alone(
        "saved.csv", "text\nThe van is red\nMałgorzata runs the depot\n".encode("cp1250")
    )
    [problem] = report["errors"]
    assert (problem["error"]["key"], problem["error"]["args"], memories) == (
        "file_not_utf8",
        {"line": "3"},
        [],
    )


def test_date_spellings(importer):
    spellings = [
        *["2031-12-31", "2031/12/31", "20311231", "31.12.2031", "31.12.31", "31. 12. 2031", "31-12-2031"],
        *["12/31/2031", "31/12/2031", "12/31/31", "31 Dec 2031", "31-Dec-31", "December 31, 2031"],
        *["31. Dezember 2031", "31. Dez. 2031", "Dec 31st, 2031", "Wednesday, December 31, 2031"],
        *["2031-12-31 09:30", "31.12.2031 09:30:00", "12/31/2031 9:30 AM", "2031-12-31T09:30:00+01:00"],
        *["48213", "1956475800", "1956475800000"],
    ]
    rows = [["text", "expires"], *([f"Spelt {spelling}", spelling] for spelling in spellings)]
    read = {one["text"]: one["expires_at"][:10] for one in importer.alone("dates.csv", table(rows, ";"))[1]}
    assert [spelling for spelling in spellings if read.get(f"Spelt {spelling}") != "2031-12-31"] == []


def test_what_is_no_date_is_reported(importer):
    wrong = ["31.02.2031", "13/13/2031", "soon", "2031", "30"]
    rows = [["text", "expires"], *([f"Spelt {spelling}", spelling] for spelling in wrong)]
    report, memories = importer.alone("dates.csv", table(rows))
    assert (memories, counts(report)) == ([], {"errors": len(wrong)})


def test_a_date_that_reads_two_ways_needs_an_order(importer):
    content = (
        "text,expires\nThe van is red,01/02/2031\nThe door is blue,03/03/2031\nThe roof is flat,01.02.2031\n"
    )
    report, memories = importer.alone("a.csv", content)
    [error] = report["errors"]
    assert (error["line"], "day/month or month/day" in error["message"]) == (2, True)
    assert [memory["expires_at"][:10] for memory in memories] == ["2031-03-03", "2031-02-01"]
    for order, day in [("dmy", "2031-02-01"), ("mdy", "2031-01-02")]:
        assert importer.alone("a.csv", content, date_order=order)[1][0]["expires_at"][:10] == day


def test_what_is_no_text_is_named_and_not_stored(importer):
    for name, content in {
        "a.txt": bytes(range(256)) * 4,
        "b.zip": b"PK\3\4cut",
        "c.csv": "1,2\n3,4\n",
    }.items():
        report, memories = importer.alone(name, content)
        assert (memories, [error["file"] for error in report["errors"]]) == ([], [name])


def test_wrapping_and_stray_spaces_change_nothing(importer, subtests):
    def read(name, content):
        report, memories = importer.alone(name, content)
        return report["errors"], [(one["text"].split(), one.get("observed_at")) for one in memories]

    records = json.dumps([{"memory": "The van is red"}, {"memory": "The door is blue"}])
    for name, clean, change in [
        ("fenced.txt", records, lambda text: f"```json\n{text}\n```\n"),
        ("fenced.csv", table(), lambda text: f"```csv\n{text}```\n"),
        ("comment.json", records, lambda text: f"// Exported in March\n{text}"),
        (
            "topic.md",
            "---\nname: Van\nmodified: 2026-03-25\n---\nIt is red\n",
            lambda text: text.replace("\n", "  \n"),
        ),
        ("list.md", "- The van is red\n- The door is blue\n", lambda text: text.replace(" ", "\xa0")),
        ("dated.txt", "[2026-03-25] - The van is red\n", lambda text: text.replace(" ", "\xa0")),
    ]:
        with subtests.test(name):
            assert read(name, change(clean)) == read(name, clean)
