"""The API, described for programs."""

import tomllib
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from comsat.dashboards.api.parameters import parameters_of
from comsat.dashboards.api.questions import QUESTIONS, Question

UNITS = "Times are frames of 42 ms, rates are from 0 to 1, and things have BWAPI's names."

_FORMAT = {
    "name": "format",
    "in": "query",
    "description": "Of the answer; json by default",
    "schema": {"type": "string", "enum": ["json", "csv"]},
}
_ERROR = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}
_FAILURES = {
    "400": "A value cannot be read",
    "404": "A parameter is missing, or names nothing that is known",
    "503": "The warehouse is busy",
}


def description() -> dict[str, Any]:
    columns = tomllib.loads(files(__package__).joinpath("columns.toml").read_text("utf-8"))
    schemas = {name: _rows(columns[name]) for name in QUESTIONS}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Comsat", "version": version("comsat"), "description": UNITS},
        "paths": {f"/api/{name}": {"get": _operation(name, it)} for name, it in QUESTIONS.items()},
        "components": {"schemas": schemas | {"Error": _ERROR}},
    }


def _rows(names_by_type: dict[str, str]) -> dict[str, Any]:
    """Any value can be unknown, and some columns come only with some parameters."""
    properties = {
        name: {} if kind == "any" else {"type": [kind, "null"]}
        for kind, names in names_by_type.items()
        for name in names.split()
    }
    return {"type": "array", "items": {"type": "object", "properties": properties}}


def _operation(name: str, question: Question) -> dict[str, Any]:
    def content(schema: str) -> dict[str, Any]:
        return {"application/json": {"schema": {"$ref": f"#/components/schemas/{schema}"}}}

    parameters = [
        {"name": key, "in": "query", "required": key in question.needs.split()}
        | {"description": schema["description"], "schema": {"type": schema["type"]}}
        for key, schema in parameters_of(question).items()
    ]
    rows = content(name) | {"text/csv": {"schema": {"type": "string"}}}
    failures = {
        code: {"description": words, "content": content("Error")}
        for code, words in _FAILURES.items()
    }
    return {
        "operationId": name.replace("-", "_"),
        "summary": question.summary,
        "parameters": [*parameters, _FORMAT],
        "responses": {"200": {"description": "The rows", "content": rows}} | failures,
    }
