"""The Python client's types: the parameters and replies of the methods that an agent may call."""

import json
import subprocess
import sys
from copy import deepcopy

from schema import NOTICE, REPOSITORY, Schema, choices, reachable, reference_to, walk, words

TARGET = "clients/python/mempane/_protocol.py"

# The fields of `memory.correct` that always have a value. The schema does not tell them from the others.
_NOT_CLEARABLE = {"id", "revision", "text", "kind", "source", "tags", "subjects"}

_OPTIONS = """
    --input-file-type jsonschema --skip-root-model --ignore-pyproject --no-formatters
    --output-model-type typing.TypedDict --no-use-closed-typed-dict --target-python-version 3.11
    --enum-field-as-literal all --use-schema-description --use-field-description --use-single-line-docstring
    --disable-future-imports
    --type-mappings integer+uint8=integer integer+uint32=integer integer+uint64=integer
"""


def generate(protocol: Schema) -> str:
    methods = protocol["methods"]
    for_agents = [method for method in methods.values() if method["audience"] in ("agents", "all")]
    params = [method["params"] for method in for_agents]
    replies = [protocol["error"], *(method["reply"] for method in for_agents)]
    sent, received = reachable(protocol["$defs"], params), reachable(protocol["$defs"], replies)

    types = {name: _plain(protocol["$defs"][name]) for name in sorted(sent | received)}
    _accept_python_values(types, sent - received)
    _name_person_references(types)
    _tell_recalled_memories_apart(types)
    _let_none_clear(types["MemoryCorrect"]["properties"])
    _add_keyword_arguments(types)

    document = json.dumps({"$schema": protocol["$schema"], "$defs": types})
    options = [*_OPTIONS.split(), "--custom-file-header", f"# {NOTICE}\n# ruff: noqa: E501"]
    code = _run("datamodel_code_generator", *options, stdin=document)
    queries = sorted(name for name, method in methods.items() if method["kind"] == "query")
    return _formatted(f"{code}\n\nQUERIES = frozenset({queries})\n")


def _plain(node: Schema) -> Schema:
    """An enum becomes one `Literal`, rather than a union of one for each value that has a description."""
    if not words(node):
        return deepcopy(node)
    description = {"description": node["description"]} if "description" in node else {}
    return {"type": "string", "enum": list(words(node))} | description


def _accept_python_values(types: Schema, parameters: set[str]) -> None:
    """A parameter may be a tuple or a `datetime`. In a reply it is a list or text."""
    for node in [node for name in parameters for node in walk(types[name])]:
        if node.get("type") == "array":
            node["x-python-type"] = "Sequence"
        elif node.get("format") == "date-time":
            del node["type"], node["format"]
            node |= reference_to("Time")
    types["Time"] = {
        "description": "RFC 3339, or a datetime with a time zone.",
        "anyOf": [{"type": "string"}, {"type": "string", "x-python-type": "datetime.datetime"}],
    }


def _name_person_references(types: Schema) -> None:
    text, _by_id, types["ExternalPerson"] = choices(types["PersonRef"])
    types["PersonRef"]["anyOf"] = [text, reference_to("Person"), reference_to("ExternalPerson")]


def _tell_recalled_memories_apart(types: Schema) -> None:
    """Only recall leaves out a memory's text."""
    types["RecalledMemory"] = deepcopy(types["Memory"])
    types["Recalled"]["properties"]["items"]["items"] = reference_to("RecalledMemory")
    types["Memory"]["required"].append("text")
    types["Memory"]["properties"]["text"] = {"type": "string"}


def _let_none_clear(fields: Schema) -> None:
    for name in fields.keys() - _NOT_CLEARABLE:
        fields[name] = {"anyOf": [fields[name], {"type": "null"}]}


def _add_keyword_arguments(types: Schema) -> None:
    """What the methods of `Client` take beside their named arguments."""
    types["Write"] = reference_to("MemoryWrite")
    types["WriteFields"] = _without(types["MemoryWrite"], "text")
    types["Correction"] = _without(types["MemoryCorrect"], "id", "revision")
    types["SessionChange"] = _without(types["SessionUpdate"], "project", "session")


def _without(node: Schema, *names: str) -> Schema:
    return node | {
        "properties": {name: field for name, field in node["properties"].items() if name not in names},
        "required": [name for name in node.get("required", ()) if name not in names],
    }


def _formatted(code: str) -> str:
    code = _run("ruff", "check", "--fix-only", "--quiet", "--stdin-filename", TARGET, stdin=code)
    return _run("ruff", "format", "--stdin-filename", TARGET, stdin=code)


def _run(module: str, *arguments: str, stdin: str) -> str:
    command = [sys.executable, "-X", "utf8", "-m", module, *arguments]
    return subprocess.check_output(command, input=stdin, encoding="utf-8", cwd=REPOSITORY)
