"""The tables of methods and errors, as the published schema has them."""

import json
import re

from .installation import REPOSITORY

_SCHEMA = json.loads((REPOSITORY / "docs" / "protocol.schema.json").read_text())
METHODS = _SCHEMA["methods"]
WORDINGS = {error["key"]: error["english"] for error in _SCHEMA["errors"]}


def methods_of(*kinds):
    return [name for name, method in METHODS.items() if method["kind"] in kinds]


def worded(error):
    """The message, made from the error's key and arguments alone, as a client in another language would."""

    def argument(found):
        value = error["args"][found[1]]
        return worded(value) if found[1] == "cause" else value

    return re.sub(r"\{(\w+)\}", argument, WORDINGS[error["key"]])
