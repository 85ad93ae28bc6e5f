"""docs/reference.md: the protocol's methods, types and errors."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from schema import NOTICE, Schema, choices, name_of, reachable, walk, words

_WIDTH = 120
_NO_BREAK = "\N{NO-BREAK SPACE}"
_CALLERS = {"owner": "", "agents": "agent", "auditors": "auditor", "all": "agent, auditor"}
_MOST_FIELDS_IN_A_CELL = 4
_LONGEST_REMARKS_IN_A_CELL = 80

_INTRODUCTION = f"""<!-- {NOTICE} -->

# Protocol reference

The [methods](#methods), [notifications](#notifications), [types](#types), [enums](#enums) and
[errors](#errors) of [the socket](protocol.md). Tools can read the same in
[protocol.schema.json](protocol.schema.json).

`?` marks a field that may be missing, `[]` a list, and `=` a default or fixed value. A field with no type
is a string.
"""


def generate(protocol: Schema) -> str:
    definitions = protocol["$defs"]
    in_cells = _fit_in_cells(protocol)
    types = {name: definitions[name] for name in sorted(definitions.keys() - in_cells)}
    blocks = [
        "## Methods",
        "The owner may call every method. Its [kind](protocol.md#kinds-of-method) says how it runs.",
        _table(["Method", "Kind", "Also for", "Parameters", "Reply"], _methods(protocol, in_cells)),
        "## Notifications",
        _table(["Method", "Parameters"], _notifications(protocol)),
        "## Types",
        *(block for name, node in types.items() if not words(node) for block in _type_section(name, node)),
        "## Enums",
        _table(["Enum", "Values"], (_enum(name, node) for name, node in types.items() if words(node))),
        "## Errors",
        "By `code`. What a message has in braces is in the error's [`args`](protocol.md#errors).",
        *_errors(protocol),
    ]
    return "\n".join([_INTRODUCTION, *(f"{block}\n" for block in blocks if block)])


def _fit_in_cells(protocol: Schema) -> set[str]:
    """Small types that no other type refers to. The table of methods spells them out."""
    definitions = protocol["$defs"]
    referred_to = reachable(definitions, [*definitions.values(), *protocol["notifications"].values()])
    return {
        name
        for name, node in definitions.items()
        if name not in referred_to
        and len(node.get("properties", ())) <= _MOST_FIELDS_IN_A_CELL
        and sum(len(part.get("description", "")) for part in walk(node)) <= _LONGEST_REMARKS_IN_A_CELL
    }


def _methods(protocol: Schema, in_cells: set[str]) -> Iterator[list[str]]:
    def cell(reference: Schema) -> str:
        if name_of(reference) not in in_cells:
            return _type(reference)
        node = protocol["$defs"][name_of(reference)]
        return _cell([*_points(node), node.get("description", "")])

    for name, method in sorted(protocol["methods"].items()):
        callers = _CALLERS[method["audience"]]
        yield [f"`{name}`", method["kind"], callers, cell(method["params"]), cell(method["reply"])]


def _notifications(protocol: Schema) -> Iterator[list[str]]:
    return ([f"`{name}`", _type(params)] for name, params in protocol["notifications"].items())


def _type_section(name: str, node: Schema) -> Iterator[str]:
    yield f"### {name}"
    yield _wrapped(f"{node.get('description', '')} {'One of:' if choices(node) else ''}".strip())
    yield "\n".join(_wrapped(f"- {point}", "  ") for point in _points(node) if point)


def _points(node: Schema) -> Iterator[str]:
    """Fields without a remark share the first. Each other field or choice of a union has its own."""
    fields = [(shown, node["properties"][name].get("description")) for name, shown in _fields(node).items()]
    yield ", ".join(shown.replace(" ", _NO_BREAK) for shown, remark in fields if not remark)
    yield from (f"{shown}: {remark}" for shown, remark in fields if remark)
    for choice in choices(node):
        yield ": ".join(filter(None, [_type(choice), choice.get("description")]))


def _fields(node: Schema) -> dict[str, str]:
    return {
        name: _field(name if name in node.get("required", ()) else f"{name}?", field)
        for name, field in node.get("properties", {}).items()
    }


def _field(label: str, node: Schema) -> str:
    kind, default = _type(node), node.get("default")
    shown = f"`{label}`" if kind == "string" else f"`{label}` {kind}"
    # An object's defaults are those of its fields, and an empty one says nothing.
    return f"{shown} = {json.dumps(default)}" if default and not isinstance(default, dict) else shown


def _type(node: Schema) -> str:
    if "$ref" in node:
        return f"[{name_of(node)}](#{name_of(node).lower()})"
    if "const" in node:
        return f"= `{node['const']}`"
    if "items" in node:
        return f"{_type(node['items'])}[]"
    if "properties" in node:
        return f"{{{', '.join(_fields(node).values())}}}"
    if values := node.get("additionalProperties"):
        return f"map of {_type(values)}"
    return "time" if node.get("format") == "date-time" else str(node["type"])


def _enum(name: str, node: Schema) -> list[str]:
    lines = [
        node.get("description", ""),
        ", ".join(f"`{word}`" for word, remark in words(node).items() if not remark),
        *(f"`{word}`: {remark}" for word, remark in words(node).items() if remark),
    ]
    return [f'<a id="{name.lower()}"></a>{name}', _cell(lines)]


def _errors(protocol: Schema) -> Iterator[str]:
    for code, errors in groupby(protocol["errors"], lambda error: error["code"]):
        yield f"### `{code}`"
        yield _table(["Key", "Message"], ([f"`{error['key']}`", error["english"]] for error in errors))


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "|" + "".join(" " + cell.replace("|", "\\|") + " |" if cell else " |" for cell in cells)

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def _cell(lines: list[str]) -> str:
    return "<br>".join(filter(None, lines)).replace(_NO_BREAK, " ")


def _wrapped(text: str, indent: str = "") -> str:
    lines = textwrap.fill(
        text, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return lines.replace(_NO_BREAK, " ")
