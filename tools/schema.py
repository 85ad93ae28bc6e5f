"""Reads the protocol's JSON Schema."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

REPOSITORY = Path(__file__).resolve().parents[1]
NOTICE = "Generated from docs/protocol.schema.json by `cargo xtask generate`. Do not edit."
_DEFINITIONS = "#/$defs/"


def load() -> Schema:
    protocol: Schema = json.loads((REPOSITORY / "docs/protocol.schema.json").read_bytes())
    for node in walk({"anyOf": list(protocol["$defs"].values())}):
        _drop_null(node)
        if "description" in node:
            node["description"] = " ".join(node["description"].split())
    return protocol


def _drop_null(node: Schema) -> None:
    """The schema lets every optional field be null, but replies leave it out, and so can requests."""
    if isinstance(node.get("type"), list):
        [node["type"]] = [name for name in node["type"] if name != "null"]
    if {"type": "null"} in node.get("anyOf", ()):
        [value] = [choice for choice in node.pop("anyOf") if choice != {"type": "null"}]
        node |= value


def reference_to(name: str) -> Schema:
    return {"$ref": _DEFINITIONS + name}


def name_of(reference: Schema) -> str:
    return str(reference["$ref"]).removeprefix(_DEFINITIONS)


def choices(node: Schema) -> list[Schema]:
    return [*node.get("oneOf", ()), *node.get("anyOf", ())]


def words(node: Schema) -> dict[str, str]:
    """An enum's values, each with its description. Empty for any other type."""
    found: dict[str, str] = {}
    for choice in choices(node) or [node]:
        found |= dict.fromkeys(choice.get("enum", ()), "")
        if "const" in choice:
            found[choice["const"]] = choice.get("description", "")
    return found


def walk(node: Schema) -> Iterator[Schema]:
    """The node and all that is nested in it. References are not followed."""
    yield node
    nested = [node.get("items"), node.get("additionalProperties"), *node.get("properties", {}).values()]
    for child in [*nested, *choices(node)]:
        if isinstance(child, dict):
            yield from walk(child)


def reachable(definitions: Schema, roots: list[Schema]) -> set[str]:
    """The names of the types that the roots refer to, directly or not."""
    names: set[str] = set()
    waiting = list(roots)
    while waiting:
        found = {name_of(node) for node in walk(waiting.pop()) if "$ref" in node} - names
        names |= found
        waiting += [definitions[name] for name in found]
    return names
