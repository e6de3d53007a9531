"""The text of every panel, from the message files of the app and of each game."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from string import Formatter
from typing import Any

from assets.files import ROOT

LANGUAGES = {"en": "English", "de": "Deutsch"}  # each in its own words
_REPORTS = "status."  # These keys' English is what sources report, word for word.


class Messages:
    def __init__(self, language: str = "en") -> None:
        self.speak(language)

    def speak(self, language: str) -> None:
        """Change the language, for all who hold this. English fills any gap."""
        self.language = language
        self._texts = texts_of("en") | texts_of(language)
        self._numbers = _Numbers(self._texts["numbers.thousands"], self._texts["numbers.decimal"])

    def __call__(self, key: str, /, **values: object) -> str:
        if self.language == "en":
            return self._texts[key].format(**values)
        return self._numbers.format(self._texts[key], **values)

    def get(self, key: str, default: str) -> str:
        """For names that may come from elsewhere, such as a plug-in's."""
        return self._texts.get(key, default)

    def under(self, table: str) -> list[str]:
        """The texts of a table, in the order of the file."""
        return [text for key, text in self._texts.items() if key.startswith(f"{table}.")]

    def status(self, message: str) -> str:
        """What a source reports in English, translated if the table `status` has it."""
        if self.language != "en":
            for key, pattern in _reports():
                if found := pattern.fullmatch(message):
                    return self(key, **found.groupdict())
        return message


class _Numbers(Formatter):
    def __init__(self, thousands: str, decimal: str) -> None:
        self._marks = str.maketrans({",": thousands, ".": decimal})

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(self._marks) if isinstance(value, int | float) else text


@cache
def texts_of(language: str) -> dict[str, str]:
    """What that language's own files hold, by dotted key. It is shared, so do not change it."""
    name = f"messages/{language}.toml"
    texts: dict[str, str] = {}
    for path in (*ROOT.glob(f"assets/{name}"), *sorted(ROOT.glob(f"games/**/{name}"))):
        texts.update(_flattened(tomllib.loads(path.read_text(encoding="utf-8"))))
    return texts


@cache
def _reports() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (key, re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(text))))
        for key, text in texts_of("en").items()
        if key.startswith(_REPORTS)
    ]


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
