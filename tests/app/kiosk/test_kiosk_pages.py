"""What the kiosk shows: type that can be read, the bots at play, the logo and the brightness."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from app.kiosk import pictures
from app.kiosk.config import Config
from app.kiosk.lessons import lesson_for
from app.kiosk.means import Means
from app.kiosk.news import Threw
from app.kiosk.start import opened
from app.kiosk.state import Phase
from app.shell import Run
from assets.canvas import Sketch
from assets.wording import LANGUAGES
from games.pamcan import scene
from games.table import GAMES
from hardware.person import Person
from locomotion.table import TECHNIQUES
from tests.app.kiosk.stall import Stall, stall

LEAST_CAPITAL = 15  # pixels at 1024x768: 22 mm in a picture 1.5 m wide, or 25 arcminutes from 3 m


def faults_of_the_type(at):
    """Text that is too small, is off the screen, or lies on other text."""
    at.wait(0.3)
    root, boxes, faults = at.shell.display.canvas.root, {}, []
    for text, node in at.labels().items():
        if bounds := node.get_tight_bounds(root):
            low, high = boxes[text] = bounds
            small = node.get_sz(root) * 0.7 * 1024 / 1280 < LEAST_CAPITAL
            faults += [text] * (small or max(-low.x, high.x) > 640 or max(-low.z, high.z) > 365)
    for one, (a, b) in boxes.items():
        for other, (c, d) in boxes.items():
            if one < other and min(b.x - c.x, d.x - a.x, b.z - c.z, d.z - a.z) > 12:
                faults.append((one, other))
    return faults


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_can_be_read_from_three_metres(language):
    with stall(
        language=language,
        games=list(GAMES),
        gentle=False,
        title="Lange Nacht der Wissenschaften 2027",
    ) as at:
        kiosk, faults = at.kiosk, []
        for means in Means:
            kiosk.booth.means = means
            for step in (
                kiosk.rest,
                lambda: kiosk.go(Phase.LESSON),
                lambda: kiosk.go(Phase.GOODBYE),
            ):
                step()
                faults += faults_of_the_type(at)
        kiosk.booth.means = Means.KEYS
        at.until(Phase.ATTRACT)
        for _ in ("safety", "lesson", "games"):
            at.press("enter")
            faults += faults_of_the_type(at)
        assert at.shell.say("labels.scare.strong") in at.labels()
        for offer in kiosk.offers:
            kiosk.visit.offer = offer
            kiosk.go(Phase.BRIEFING)
            faults += faults_of_the_type(at)
        at.play()
        at.press("escape")
        faults += faults_of_the_type(at)
        for phase in (Phase.RESULT, Phase.INITIALS):
            kiosk.go(phase)
            faults += faults_of_the_type(at)
        assert faults == []


def test_a_games_hud_can_be_read_from_three_metres(opengl):
    games = ["pamcan", "boxing"]
    with stall(display="offscreen", size=(128, 72), fps=4, games=games, language="de") as at:
        at.play()
        for offer in at.kiosk.offers:
            at.kiosk.visit.offer = offer
            at.kiosk.go(Phase.BRIEFING)
            at.loop.frame()
            at.play()
            assert len(at.labels()) > 5
            assert faults_of_the_type(at) == []


@pytest.mark.parametrize(("height", "seated"), [(1.75, True), (1.1, False)])
def test_a_visitor_who_sits_is_taught_to_jump_and_a_standing_child_is_not(height, seated):
    config = Config(games=["parkour"], input="sim-kinect:no-marker", seed=1)
    with opened(Run(display="none", fps=10), config, person=Person(height, seated)) as loop:
        at = Stall(loop)
        at.wait(2)
        at.kiosk.begin_visit()
        at.kiosk.go(Phase.LESSON)
        at.wait(1)
        at.press("enter")
        assert ("Playing seated" in at.labels()) == seated
        assert at.phase is (Phase.LESSON if seated else Phase.GAMES)


def test_every_technique_has_a_lesson_whose_pictures_move():
    with stall() as at:
        booth, shown = at.kiosk.booth, set()
        for booth.means in Means:
            for technique in TECHNIQUES:
                offer = replace(at.kiosk.offers[0], locomotion=technique)
                shown |= {each for each, _ in lesson_for(at.shell.say, booth, offer)}
    assert {pictures.march, pictures.belt, pictures.fingers, pictures.reach} <= shown
    for draw in shown:
        leaves = []
        for t in (0.05, 0.3):
            draw(sketch := Sketch(), t)
            leaves.append(np.vstack(sketch._vertices)[:, :7])
        assert np.abs(leaves[0][:, :3]).max() < 160 and not np.array_equal(*leaves), draw


def picture(at, path):
    at.wait(0.5)
    at.shell.display.screenshot(path)
    return np.asarray(Image.open(path), float)


def test_the_logo_and_the_brightness_are_in_the_picture(opengl, tmp_path):
    Image.new("RGB", (90, 60), (0, 120, 0)).save(logo := tmp_path / "logo.png")
    for gain in (0.5, 1.0, 1.5):
        with stall(
            display="offscreen", size=(320, 240), fps=4, logo=str(logo), brightness=gain
        ) as at:
            pixels = picture(at, tmp_path / "shot.png")
            assert pixels[24, 30] == pytest.approx((0, 120 * gain, 0), abs=2)


def test_the_bot_plays_behind_the_days_scores_even_after_a_scene_has_thrown(opengl, monkeypatch):
    with stall(display="offscreen", size=(96, 72), fps=1, title="Open day") as at:
        with monkeypatch.context() as broken:
            broken.setattr(scene, "bake", lambda *_: lambda stage: 1 / 0)
            at.until(lambda: at.told(Threw), 5)
        assert not at.shell.display.world.find("game")
        board = at.kiosk.board
        board.sign(board.add(at.kiosk.today, "pamcan", "two-minute", 1234), "MIA")
        at.wait(8)
        assert {"Open day", "MIA", "1,234", "Press any key to play"} <= at.labels().keys()
        assert at.loop.screen._demo.match.rules.score > 0
        at.kiosk.clear_scores()
        at.wait(1)
        assert "MIA" not in at.labels() and at.best() == []
