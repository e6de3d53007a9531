from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.choice import Choice
from app.settings import Settings
from assets.wording import Messages
from benchmarks.visits import newcomer, visit
from games import two_minutes
from games.events import Outcome
from games.game import DIFFICULTIES, GENTLE, Options
from games.spec import Scare
from games.table import GAMES
from input.command import AvatarCommand


def rules_of(game, top_speed, seed=1, difficulty="easy"):
    return GAMES[game].rules(Options(seed, 1, GAMES[game].visit_mode, difficulty, top_speed))


@pytest.mark.parametrize("game", GAMES)
def test_one_who_does_nothing_has_lost_within_two_minutes_at_the_slowest_technique(game):
    rules = rules_of(game, 0.8)
    while rules.outcome is None and rules.ticks < two_minutes.TICKS:
        rules.tick(AvatarCommand())
    assert rules.outcome is Outcome.LOST


@pytest.mark.parametrize("game", GAMES)
def test_a_hesitant_newcomer_who_moves_for_real_wins(game):
    rules, _ = visit(game, "openxr", Settings(), 1, "roomscale", newcomer(game))
    assert rules.outcome is Outcome.WON and rules.ticks <= two_minutes.TICKS


@settings(max_examples=12)
@given(st.floats(0.8, 4.5), st.integers(0, 999), st.sampled_from(DIFFICULTIES))
def test_the_maze_is_no_longer_than_the_errand(top_speed, seed, difficulty):
    rules = rules_of("maze", top_speed, seed, difficulty)
    assert rules.shortest <= two_minutes.errand(rules.options)


def test_a_slower_technique_is_asked_for_less():
    def asked(speed):
        keys, pills = rules_of("haunted-house", speed).keys, rules_of("pamcan", speed).goal
        return rules_of("maze", speed).shortest, len(keys), pills, rules_of("parkour", speed).needed

    assert all(0 < slow < fast for slow, fast in zip(asked(0.8), asked(4.5), strict=True))


def test_labels_have_words_and_gentle_softens_the_house():
    say = Messages("de")
    assert all(say(key) for spec in GAMES.values() for key in spec.labels())
    house = GAMES["haunted-house"]
    assert (house.scare(), house.scare([GENTLE])) == (Scare.STRONG, Scare.MILD)
    assert replace(house, switches=()).scare([GENTLE]) is Scare.STRONG


def test_a_mode_may_have_words_of_its_own():
    say, brief = Messages(), Choice("boxing", mode=two_minutes.TWO_MINUTE)
    assert say(brief.wording(say, "tagline")).startswith("One round")
    assert say(brief.wording(say, "won")) == "You win"
    assert say(Choice("boxing").wording(say, "tagline")).startswith("Three rounds")
