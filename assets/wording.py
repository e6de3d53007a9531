"""The text of every panel, from the message files of the app and of each game."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from assets.files import ROOT


class Messages:
    def __init__(self, language: str = "en") -> None:
        self._texts: dict[str, str] = {}
        for each in dict.fromkeys(("en", language)):  # English fills any gap.
            name = f"messages/{each}.toml"
            for path in (*ROOT.glob(f"assets/{name}"), *sorted(ROOT.glob(f"games/**/{name}"))):
                self._texts.update(_flattened(tomllib.loads(path.read_text(encoding="utf-8"))))

    def __call__(self, key: str, /, **values: object) -> str:
        return self._texts[key].format(**values)

    def get(self, key: str, default: str) -> str:
        """For names that may come from elsewhere, such as a plug-in's."""
        return self._texts.get(key, default)

    def under(self, table: str) -> list[str]:
        """The texts of a table, in the order of the file."""
        return [text for key, text in self._texts.items() if key.startswith(f"{table}.")]


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
