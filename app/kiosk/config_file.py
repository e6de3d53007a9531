"""Writes the exhibitor's commented TOML file, and reads it back."""

import difflib
import json
import os
import textwrap
import tomllib
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from app.folders import user_folders
from app.kiosk.config import VERSION, Config, Table
from input.errors import BadInputError
from input.toml_text import read_toml_text

MAX_BYTES = 1 << 20
_WIDTH = 96  # characters
_QUOTED = 40  # characters of a wrong value
_MOST_MISTAKES = 5  # that are named at once
_UNQUOTED = ("bool_type", "float_type", "int_type")  # pydantic's names of errors
_HEAD = """\
# Gambol's kiosk. Every key may be left out. Changes count from the next start.

# Of this file's format. Leave it as it is.
version = {version}
"""


def usual_path() -> Path:
    return user_folders().settings / "kiosk.toml"


def write_new(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write("\n".join([_HEAD.format(version=VERSION), *_commented(Config)]))
    except FileExistsError as error:
        raise BadInputError(
            f"{error.filename} is already there. Edit it, or name another file with --config."
        ) from error


def read_config(path: Path | None) -> Config:
    """With no path, from the usual file if there is one. The logo's path is made absolute."""
    if path is None and not usual_path().exists():
        return Config()
    path = path or usual_path()
    text = read_toml_text(path, MAX_BYTES)
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInputError(
            f"{path} is not valid TOML: {error}.\n"
            "Text needs straight quotes, and a Windows path single ones: logo = 'C:\\logo.png'."
        ) from error
    version = values.pop("version", VERSION)
    if type(version) is not int or version != VERSION:
        raise BadInputError(
            f"{path}: version cannot be {_shown(version)}. This Gambol reads version = {VERSION}."
        )
    try:
        config = Config.model_validate(values)
    except ValidationError as error:
        mistakes = [*dict.fromkeys(map(_mistake, error.errors()))][:_MOST_MISTAKES]
        raise BadInputError("\n".join(f"{path}: {each}" for each in mistakes)) from error
    logo = config.logo and str(path.resolve().parent / os.path.expanduser(config.logo))
    return config.model_copy(update={"logo": logo})


def _commented(table: type[Table], prefix: str = "") -> Iterator[str]:
    fields = table.model_fields.items()
    for name, field in fields:
        if not _table_of(field):
            lines = _comment(field.description or "") + _comment(f"Allowed: {_allowed(field)}.")
            yield "\n".join([*lines, f"{name} = {json.dumps(field.default)}", ""])
    for name, field in fields:
        if inner := _table_of(field):
            yield "\n".join([*_comment(field.description or ""), f"[{prefix}{name}]", ""])
            yield from _commented(inner, f"{prefix}{name}.")


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(text, _WIDTH, break_on_hyphens=False)]


def _table_of(field: FieldInfo) -> type[Table] | None:
    kind = field.annotation
    return kind if isinstance(kind, type) and issubclass(kind, Table) else None


def _allowed(field: FieldInfo) -> str:
    if inner := _table_of(field):
        return f"a table with the keys {', '.join(inner.model_fields)}"
    extra = field.json_schema_extra
    return str(extra["allowed"]) if isinstance(extra, dict) else ""


def _mistake(error: ErrorDetails) -> str:
    table: type[Table] = Config
    names = [each for each in error["loc"] if isinstance(each, str)]
    for depth, name in enumerate(names, 1):
        dotted, field = ".".join(names[:depth])[:_QUOTED], table.model_fields.get(name)
        if field is None:
            near = difflib.get_close_matches(name.casefold(), table.model_fields, 1)
            guess = f" Is it {near[0]}?" if near else ""
            if table is not Config and name in Config.model_fields:
                guess = " It belongs above the first [table]."
            return f"there is no key {dotted}.{guess} The keys: {', '.join(table.model_fields)}."
        if not (depth < len(names) and (inner := _table_of(field))):
            break
        table = inner
    cause = error.get("ctx", {}).get("error")
    value = cause.args[0] if cause and isinstance(error["input"], list) else error["input"]
    bare = ", with no quotes" * (isinstance(value, str) and error["type"] in _UNQUOTED)
    return f"{dotted} cannot be {_shown(value)}. Allowed: {_allowed(field) if field else ''}{bare}."


def _shown(value: object) -> str:
    try:
        text = json.dumps(value, default=str, ensure_ascii=False)
    except (ValueError, RecursionError):
        return "so large"
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"
