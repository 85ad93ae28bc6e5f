"""Writes an .xlsx as Excel does: texts in a shared table, and dates as day numbers with a style."""

from datetime import date
from xml.sax.saxutils import escape

from transfer.importing import zipped

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
STYLES = f'<styleSheet {MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>'
DAY_ZERO = date(1899, 12, 30)


def relationships(targets):
    listed = "".join(
        f'<Relationship Id="r{n}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}</Relationships>'


def cell(place, value, strings):
    if value is None:
        return ""
    if isinstance(value, str):
        return f'<c r="{place}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
    if isinstance(value, date):
        return f'<c r="{place}" s="1"><v>{(value - DAY_ZERO).days}</v></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def sheet(rows, strings):
    data = ""
    for n, row in enumerate(rows, 1):
        cells = "".join(cell(f"{chr(ord('A') + at)}{n}", value, strings) for at, value in enumerate(row))
        data += f'<row r="{n}">{cells}</row>'
    return f"<worksheet {MAIN}><sheetData>{data}</sheetData></worksheet>"


def workbook(**sheets):
    """Each sheet is a list of rows, in which `None` is an empty cell."""
    strings = {}
    parts = {f"worksheets/sheet{n}.xml": sheet(rows, strings) for n, rows in enumerate(sheets.values(), 1)}
    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(sheets, 1))
    shared = "".join(f"<si><t>{escape(text)}</t></si>" for text in strings)
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"/>',
            "_rels/.rels": relationships([("officeDocument", "xl/workbook.xml")]),
            "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relationships(("worksheet", part) for part in parts),
            "xl/sharedStrings.xml": f"<sst {MAIN}>{shared}</sst>",
            "xl/styles.xml": STYLES,
        }
        | {f"xl/{part}": content for part, content in parts.items()}
    )
