"""Checks server messages against the schema that the server gives."""

import functools
import tempfile
from pathlib import Path
from typing import Any

import jsonschema


@functools.cache
def served_schema() -> Any:
    """It comes from a server of its own, so that no test's server sees the request."""
    from .server import Server  # That module imports this one.

    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        try:
            return server.get("/schema.json").json()
        finally:
            server.finish()


def _inline(node: Any) -> Any:
    if isinstance(node, list):
        return [_inline(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _inline(served_schema()["definitions"][node["$ref"].rpartition("/")[2]])
    return {key: _inline(value) for key, value in node.items()}


@functools.cache
def _validators() -> dict[str, Any]:
    """One validator a type, free of references, is several times quicker than the root and names the field at fault."""
    return {branch["properties"]["type"]["const"]: jsonschema.Draft7Validator(branch)
            for branch in _inline(served_schema()["definitions"]["message"])["anyOf"]}


def validate(message: dict[str, Any]) -> None:
    validator = _validators()[message["type"]]
    validator.validate(message)
    assert message.keys() <= validator.schema["properties"].keys(), f"the schema lacks a field of {message}"
