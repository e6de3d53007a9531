import ast
import re
from string import Formatter

import pytest

from assets import canvas, wording
from assets.files import ROOT
from assets.wording import LANGUAGES, Messages, texts_of

TRANSLATIONS = [language for language in LANGUAGES if language != "en"]


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_each_language_has_the_same_keys_and_placeholders_as_english(language):
    english, other = texts_of("en"), texts_of(language)
    assert sorted(english.keys() ^ other.keys()) == []
    assert [key for key in english if fields(english[key]) != fields(other[key])] == []


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_every_letter_in_use(bold):
    font = canvas._font(bold)
    missing = font.get_glyph(ord("中"))
    text = "".join(text for language in LANGUAGES for text in texts_of(language).values())
    letters = set(text + text.upper()) - {"\n"}
    assert {"ä", "ß", "Ü"} <= letters
    assert [each for each in letters if font.get_glyph(ord(each)) == missing] == []


def test_english_fills_a_gap(monkeypatch):
    german = {key: text for key, text in texts_of("de").items() if key != "menu.play"}
    monkeypatch.setattr(
        wording, "texts_of", lambda code: german if code == "de" else texts_of(code)
    )
    say = Messages("de")
    assert (say("menu.play"), say("menu.quit")) == ("Play", "Beenden")


def test_numbers_are_written_the_language_s_way_and_names_are_left_alone():
    say = Messages()
    assert say("results.best", score=12345) == "Best: 12,345"
    say.speak("de")
    assert say("results.best", score=12345) == "Rekord: 12.345"
    assert say("mcquake.hud.split", name="A.1", seconds=3.25) == "Teil A.1 in 3,2 s"


def test_what_a_source_reports_is_translated_if_it_is_known():
    say = Messages("de")
    assert say.status("Camera 2 is starting.") == "Kamera 2 startet."
    assert say.status("Connecting to {a}:7.") == "Verbindung zu {a}:7 wird aufgebaut."
    assert say.status("The lever is stuck.") == "The lever is stuck."


def test_every_status_in_the_messages_is_still_reported_by_a_source():
    written = set()
    for path in (ROOT / "hardware").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            texts = (each.value if isinstance(each, ast.Constant) else "{}" for each in parts)
            written.add("".join(map(str, texts)))
    known = [re.sub(r"\{\w+\}", "{}", text) for text in Messages().under("status")]
    assert [text for text in known if text not in written] == []
