"""Short stretches of each game, played by the bot in a simulated headset or by teleporting."""

from contextlib import closing

import pytest

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from games.maze import sounds as maze_sounds
from games.mcquake import sounds as cafeteria_sounds
from input.pose import FORWARD, add, level_distance, rotated

PAIRS = [
    ("openxr", "teleport"),
    ("openxr", "smooth"),
    ("openxr", "roomscale"),
    ("keyboard", "teleport"),
]
SECONDS = 7


def bot(game, source, locomotion, mode=None):
    return Choice(
        game,
        input=source,
        locomotion=locomotion,
        seed=1,
        mode=mode,
        difficulty="easy",
        autoplay=True,
    )


@pytest.mark.parametrize(("source", "locomotion"), PAIRS)
@pytest.mark.parametrize("game", ["maze", "haunted-house", "pamcan", "mcquake"])
def test_the_bot_gets_on_and_a_replay_agrees(game, source, locomotion, tmp_path):
    run = Run("none", one_game=True, game_seconds=SECONDS, record=tmp_path / "game.mcap")
    match = launch.play(run, bot(game, source, locomotion))
    avatar = match.rules.avatar
    assert 0.3 < avatar.distance / SECONDS / avatar.top_speed < 1.3
    assert level_distance(avatar.feet, avatar.checkpoint[0]) > 1.5
    replayed = launch.replay(Run("none", one_game=True), run.record)
    assert replayed.report()["state_hash"] == match.report()["state_hash"]


@pytest.mark.parametrize("sounds", [maze_sounds, cafeteria_sounds])
def test_a_teleport_has_a_sound(sounds):
    """The other games' own tests of their sounds ask this too."""
    assert abs(sounds.compose()["teleport"]).max() > 1000


@pytest.mark.parametrize("left_handed", [False, True])
def test_the_food_is_in_the_tracked_hand_and_the_reticle_on_its_ray(left_handed, opengl):
    choice = bot("mcquake", "openxr", "teleport", "range")
    with closing(Shell(Run("offscreen", (160, 90), "low", fps=5), choice)) as shell:
        shell.settings.left_handed = left_handed
        match, loop = launch.start(shell), FrameLoop(shell)
        while match.seconds < 1:
            loop.frame()
        world, aim = shell.display.world, match.rules.avatar.aim
        held, reticle = world.find("**/held"), world.find("**/reticle")
        assert (held.get_pos(world) - aim.position).length() < 0.05
        assert tuple(held.get_scale()) == (-1 if left_handed else 1, 1, 1)
        reach = (reticle.get_pos(world) - aim.position).length()
        on_ray = add(aim.position, rotated(FORWARD, aim.orientation), reach)
        assert tuple(reticle.get_pos(world)) == pytest.approx(on_ray, abs=0.01 * reach)
        loop.screen.close()
