"""Checks server messages against protocol/schema.json."""

import json
from typing import Any

import jsonschema

from .system import ROOT

SCHEMA = json.loads((ROOT / "protocol/schema.json").read_text(encoding="utf-8"))


def _inline(node: Any) -> Any:
    if isinstance(node, list):
        return [_inline(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _inline(SCHEMA["definitions"][node["$ref"].rpartition("/")[2]])
    return {key: _inline(value) for key, value in node.items()}


# One validator a type, free of references, is several times quicker than the root and names the field at fault.
_VALIDATORS = {branch["properties"]["type"]["const"]: jsonschema.Draft7Validator(branch)
               for branch in _inline(SCHEMA["definitions"]["message"])["anyOf"]}


def validate(message: dict[str, Any]) -> None:
    validator = _VALIDATORS[message["type"]]
    validator.validate(message)
    assert message.keys() <= validator.schema["properties"].keys(), f"the schema lacks a field of {message}"
