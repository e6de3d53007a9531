"""The mirror and the spectator's view, in a window and beside a headset."""

from contextlib import closing

import numpy as np
from PIL import Image

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from input.desk import KeyEvent
from input.pose import Pose, add, level_distance


def picture(display, folder):
    display.screenshot(folder / "frame.png")
    return np.asarray(Image.open(folder / "frame.png"), int)


def red(pixels):
    """Marks the player's kit."""
    return (pixels[..., 0] > 130) & (pixels[..., 1] < 75) & (pixels[..., 2] < 85)


def test_the_mirror_shows_a_duck_and_the_map_key_steps_outside(opengl, tmp_path):
    with closing(Shell(Run("offscreen", (320, 180), "low", fps=5), Choice("boxing"))) as shell:
        match, loop, display = launch.start(shell), FrameLoop(shell), shell.display

        def after(*events):
            for event in events:
                loop.screen.handle(event)
            for _ in range(4):
                loop.frame()

        def height_in_the_mirror():
            film = loop.screen.scene._arena._film
            display.output.get_engine().extract_texture_data(film.texture, display.output.get_gsg())
            pixels = np.asarray(film.texture.get_ram_image_as("RGB"), np.uint8)
            pixels = pixels.reshape(film.texture.get_y_size(), -1, 3)
            return np.nonzero(red(pixels)[:, 50:100].sum(axis=1) > 18)[0]

        after()
        standing = height_in_the_mirror()
        after(KeyEvent("s", True))
        assert len(standing) > 30
        assert np.median(height_in_the_mirror()) < np.median(standing) - 8
        inside = picture(display, tmp_path)
        after(KeyEvent("s", False), KeyEvent("m", True))
        assert level_distance(tuple(display.camera.get_pos()), match.rules.player.head) > 1.8
        assert np.abs(picture(display, tmp_path) - inside).mean() > 20
        loop.screen.close()


def box(vr):
    yield from vr.in_game()
    vr.headset.should_render = False
    rules, display = vr.screen.match.rules, vr.shell.display
    vr.stand(z=1.6)
    guard = (0.12, 0.22, 1.45)
    vr.left.pose, vr.right.pose = Pose((-0.15, 0.28, 1.42)), Pose(guard)
    yield from vr.until(lambda: rules.clock < 59.2)
    for step in (0.12, 0.28, 0.42, 0.46, 0.46):
        vr.right.pose = Pose(add(guard, (-0.25 * step, step, 0.3 * step)))
        yield
    vr.headset.should_render = True
    yield from vr.frames(3)
    watching = display.world.find("spectator").get_pos()
    away = level_distance(tuple(watching), rules.player.head)
    vr.screen.pause()
    yield from vr.frames(2)
    ours, theirs = rules.tallies()
    return (
        ours.thrown,
        ours.landed + theirs.defended,
        away,
        display.world.find("spectator").is_empty(),
    )


def test_a_controller_punches_while_the_desktop_spectates(headset):
    options = ("--seed", "1", "--input", "openxr", "--size", "64x64")
    run = headset(box, "play", "boxing", *options)
    thrown, arrived, away, mirrored_in_a_pause = run.value
    assert (thrown, arrived, mirrored_in_a_pause) == (1, 1, True)
    assert away > 1.8
    assert run.headset.haptics
