"""Lists that were not made for Mempane, as CSV and as workbooks."""

from datetime import date

from support import made_up
from transfer.importing import counts, skips, zipped
from transfer.workbook import workbook

CUSTOMERS = [
    ["Name", "Firma", "E-Mail", "Notiz"],
    ["Ada Quenby", "Kiln & Co", "ada@example.org", "Ruft lieber an"],
    ["Jörg Tamm", None, "tamm@example.org", "Zahlt per Rechnung"],
]
AS_READ = [
    "Name: Ada Quenby; Firma: Kiln & Co; E-Mail: ada@example.org; Notiz: Ruft lieber an",
    "Name: Jörg Tamm; E-Mail: tamm@example.org; Notiz: Zahlt per Rechnung",
]


def table(rows):
    return "".join(";".join(cell or "" for cell in row) + "\n" for row in rows)


def test_a_row_keeps_its_person_and_goes_when_they_are_erased(importer, owner):
    importer.run(importer.save("kunden.csv", table(CUSTOMERS)))
    assert importer.texts() == AS_READ
    assert [len(memory["subjects"]) for memory in importer.memories()] == [1, 1]
    owner.call("subject.erase", subject="Ada Quenby")
    assert importer.texts() == AS_READ[1:]


def test_a_table_needs_no_text_column(importer):
    rows = "Server,Region,Cores\nalder,north,8\nbirch,,16\n"
    texts = ["Server: alder; Region: north; Cores: 8", "Server: birch; Cores: 16"]
    for content in [rows, f"Our servers\n\n{rows}", f"```csv\n{rows}```\n"]:
        assert importer.split("a.csv", content) == texts


def test_a_column_that_only_shares_a_fields_heading_is_not_lost(importer):
    report, [memory] = importer.alone("a.csv", "Gerät;Art;Status\nPresse;Hydraulik;defekt\n")
    assert ("Hydraulik" in memory["text"] and "defekt" in memory["text"]) or report["skipped"] == 2


def test_a_column_that_is_left_out_is_named(importer):
    report, [memory] = importer.alone("a.csv", "id,text,score\n7,The van is red,0.4\n")
    assert memory["text"] == "The van is red"
    assert skips(report) == [("a.csv", 1, "skipped_column")] * 2
    assert [skip["error"]["args"]["number"] for skip in report["skips"]] == ["1", "3"]


def test_a_row_that_is_marked_as_deleted_is_counted(importer):
    report, _ = importer.alone("a.csv", "text,state\nThe van is red,\nThe door is blue,deleted\n")
    assert (counts(report), [line for _, line, _ in skips(report)]) == ({"stored": 1}, [3])


def test_a_sheet_reads_as_its_csv_does(importer, subtests):
    for name, rows in {
        "plain": CUSTOMERS,
        "title": [["Kunden, Stand März"], [], *CUSTOMERS],
        "margin": [[], *([None, *row] for row in CUSTOMERS)],
        "empty rows": [*CUSTOMERS[:2], [], [], CUSTOMERS[2]],
    }.items():
        with subtests.test(name):
            report, memories = importer.alone("kunden.xlsx", workbook(Kunden=rows))
            assert (report["errors"], [memory["text"] for memory in memories]) == ([], AS_READ)


def test_every_sheet_is_read_with_its_dates_numbers_and_rows(importer):
    book = workbook(
        Notes=[["Our notes"], [], ["text", "expires"], ["The van is red", date(2091, 2, 1)]],
        Empty=[],
        Vans=[["Van", "Bought", "Seats", "Tons"], ["Alder", date(2020, 3, 4), 3, 2.5]],
    )
    report, [note, van] = importer.alone("yard.xlsx", book)
    assert counts(report) == {"stored": 2}
    assert (note["text"], note["expires_at"][:10]) == ("The van is red", "2091-02-01")
    assert van["text"] == "Van: Alder; Bought: 2020-03-04; Seats: 3; Tons: 2.5"
    assert [one["source"]["ref"] for one in [note, van]] == ["yard.xlsx/Notes.csv:4", "yard.xlsx/Vans.csv:2"]


def test_a_workbook_is_scanned_in_a_folder_and_in_an_archive(mempane, importer):
    secret = made_up.token()
    book = workbook(Keys=[["text"], [f"The token is {secret}"]])
    for path in [importer.save("a/keys.xlsx", book).parent, importer.save("b.zip", zipped({"k.xlsx": book}))]:
        report = mempane.json("scan", path, code=1)
        assert (report["secrets"], secret in str(report)) == (1, False)


def test_a_broken_workbook_is_named(importer):
    report, memories = importer.alone("a.xlsx", zipped({"xl/workbook.xml": "<workbook"}))
    assert (memories, [error["file"] for error in report["errors"]]) == ([], ["a.xlsx"])
