"""The kiosk's moving pictures. Each is a `flipbook.Picture`."""

import math

from app.kiosk.mannequin import (
    BLUE,
    FLOOR,
    ROSE,
    SHADE,
    SLATE,
    arrow,
    between,
    bow,
    chair,
    figure,
    spot,
    stroke,
    sway,
    swell,
)
from assets.canvas import GOLD, INK, PAPER, Sketch, centred, regular
from assets.colour import faded


def raise_hand(sketch: Sketch, t: float) -> None:
    spot(sketch, ring=GOLD)
    angle = -0.3 + 1.6 * swell(t)
    figure(sketch, right=(25 + 77 * math.cos(angle), 32 + 77 * math.sin(angle)), lit="right")


def stand(sketch: Sketch, t: float) -> None:
    spot(sketch, ring=GOLD)
    figure(sketch, head=(sway(t), 0))


def hold_hand(sketch: Sketch, t: float) -> None:
    spot(sketch, ring=GOLD)
    figure(sketch, (-4, -44), (46, -2 + sway(t)), "right", ((-8, 0), (6, 0)), side_on=True)


def clear_space(sketch: Sketch, t: float) -> None:
    spot(sketch, radius=138, ring=GOLD)
    angle = -0.7 + 0.8 * swell(t)
    x, y = 25 + 78 * math.cos(angle), 32 + 78 * math.sin(angle)
    figure(sketch, (-x, y), (x, y), "left right")


def dizzy(sketch: Sketch, t: float) -> None:
    spot(sketch)
    figure(sketch, right=(30, 74), lit="right", head=(3 * sway(t), 0))
    for index in range(3):
        angle = math.tau * (t + index) / 3
        sketch.star(44 * math.cos(angle), 122 + 10 * math.sin(angle), 13, ROSE)


def with_child(sketch: Sketch, t: float) -> None:
    spot(sketch, radius=120)
    figure(sketch, (-78, 64), (62, between((0, 60), (0, 96), swell(t))[1]), x=58, size=0.62)
    figure(sketch, right=(50, -38), lit="right", x=-42)


def step_out(sketch: Sketch, t: float) -> None:
    spot(sketch, -70, ring=GOLD)
    _walker(sketch, 2 * t, 30)
    arrow(sketch, [(92, 40), (138, 40)])


def reach(sketch: Sketch, t: float) -> None:
    spot(sketch, -40)
    hand = between((40, -4), (76, 20), swell(t))
    figure(sketch, (-4, -44), hand, "right", ((-8, 0), (6, 0)), side_on=True, x=-40)
    arrow(sketch, [(66, 20), (126, 20)])


def sweep(sketch: Sketch, t: float) -> None:
    spot(sketch, -30)
    figure(sketch, right=(70 + 22 * sway(t), 40), lit="right", x=-30)
    arrow(sketch, [(26, 92), (116, 92)], both=True)


def roll_fist(sketch: Sketch, t: float) -> None:
    turn = -0.6 * sway(t)
    stroke(sketch, [(0, -20), (0, -112)], 62, SHADE)
    sketch.disc(0, -6, 74, PAPER)
    for radius, colour in ((62, GOLD), (50, INK)):
        sketch.polygon(regular(0, -6, [radius], 4, math.pi / 4 + turn), colour)
    for corner in (0, 2):
        x, y = regular(0, -6, [17], 4, math.pi / 4 + turn)[corner]
        sketch.polygon(regular(x, y, [17], 4, math.pi / 4 + turn), PAPER)
    arrow(sketch, bow((0, -6), (112, 112), 150, 30), both=True)


def free_hand_up(sketch: Sketch, t: float) -> None:
    spot(sketch)
    angle = -0.3 + 1.6 * swell(t)
    figure(sketch, (-25 - 77 * math.cos(angle), 32 + 77 * math.sin(angle)), lit="left")
    _pause_sign(sketch, 92, 86)


def seated_jump(sketch: Sketch, t: float) -> None:
    spot(sketch, radius=96)
    chair(sketch)
    figure(sketch, (-76, 14 + 44 * swell(2 * t)), (32, -30), "left", seated=True)
    arrow(sketch, [(-116, -10), (-116, 56)])


def seated_crouch(sketch: Sketch, t: float) -> None:
    spot(sketch, radius=96)
    chair(sketch)
    figure(sketch, between((-60, -6), (18, 14), swell(t)), (32, -30), "left", seated=True)
    arrow(sketch, [(-136, -6), (-84, -6)])


def keep_still(sketch: Sketch, t: float) -> None:
    stand(sketch, t)
    _pause_sign(sketch, 92, 86)


def pause_button(sketch: Sketch, t: float) -> None:
    sketch.box(centred(0, -14, 170, 160), SLATE, 28)
    sketch.box(centred(0, 8 - 14 * swell(t), 170, 150), GOLD if swell(t) > 0.5 else PAPER, 28)
    for x in (-20, 20):
        sketch.box(centred(x, 8 - 14 * swell(t), 22, 74), INK, 8)


def palm_up(sketch: Sketch, t: float) -> None:
    stroke(sketch, [(-128, -60), (-40, -44)], 46, SHADE)
    lift = 16 * swell(t)
    stroke(sketch, [(-34, -42), (36, -46), (104, -34 + lift)], 36, GOLD)
    stroke(sketch, [(-16, -36), (22, -2 + lift / 2)], 24, GOLD)
    _pause_sign(sketch, 56, 66 + lift)


def arrow_keys(sketch: Sketch, t: float) -> None:
    for index, (x, y) in enumerate(((0, 48), (-96, -48), (0, -48), (96, -48))):
        down = index == int(t * 4)
        sketch.box(centred(x, y - 6, 86, 82), SLATE, 16)
        sketch.box(centred(x, y + (-3 if down else 4), 86, 78), GOLD if down else PAPER, 16)
        sketch.polygon(regular(x, y + (-3 if down else 4), [21], 3, index * math.pi / 2), INK)


def mouse(sketch: Sketch, t: float) -> None:
    x = 36 * sway(t)
    sketch.box(centred(x, 24, 116, 180), PAPER, 56)
    sketch.line((x, 114), (x, 44), 5, INK).line((x - 58, 44), (x + 58, 44), 5, INK)
    sketch.box(centred(x, 78, 18, 36), GOLD, 9)
    arrow(sketch, [(-100, -106), (100, -106)], both=True)


def left_stick(sketch: Sketch, t: float) -> None:
    _gamepad(sketch, (0, 16 * swell(t)), None)
    arrow(sketch, [(-58, 80), (-58, 122)])


def right_stick(sketch: Sketch, t: float) -> None:
    _gamepad(sketch, None, (16 * sway(t), 0))
    arrow(sketch, [(14, 96), (102, 96)], both=True)


def headset(sketch: Sketch, t: float) -> None:
    y = 78 - 62 * swell(t)
    sketch.box(centred(0, -112, 190, 64), PAPER, 32).disc(0, 0, 72, PAPER)
    sketch.box(centred(0, y, 164, 26), SHADE, 10).box(centred(0, y, 136, 66), GOLD, 26)
    sketch.box(centred(0, y, 112, 42), INK, 18)


def teleport(sketch: Sketch, t: float) -> None:
    spot(sketch, -96, 48)
    spot(sketch, 96, 44, GOLD)
    figure(sketch, (-4, -44), (62, 20), "right", ((-8, 0), (6, 0)), side_on=True, x=-96)
    for index in range(8):
        share = (index + t * 4 % 1) / 8
        sketch.disc(-16 + 112 * share, 30 + 130 * share - 286 * share**2, 6, BLUE)


def thumbstick(sketch: Sketch, t: float) -> None:
    _controller(sketch, 18 * sway(t), 0)
    arrow(sketch, [(-66, 122), (66, 122)], both=True)


def push_stick(sketch: Sketch, t: float) -> None:
    _controller(sketch, 0, 18 * swell(t))
    arrow(sketch, [(104, 0), (104, 84)])


def walk(sketch: Sketch, t: float) -> None:
    spot(sketch, radius=120)
    _walker(sketch, 2 * t, -16)
    arrow(sketch, [(70, 40), (126, 40)])


def belt(sketch: Sketch, t: float) -> None:
    sketch.box(centred(0, FLOOR - 14, 270, 20), SLATE, 10)
    for index in range(6):
        sketch.disc(120 - 40 * (index + t * 6 % 1), FLOOR - 14, 4, BLUE)
    stroke(sketch, [(122, FLOOR - 10), (104, 0), (70, 0)], 10, SLATE)
    _walker(sketch, 2 * t, -16)


def march(sketch: Sketch, t: float) -> None:
    spot(sketch, ring=GOLD)
    beat = math.sin(2 * math.tau * t)
    feet = ((-4, 44 * max(0.0, -beat)), (6, 44 * max(0.0, beat)))
    figure(sketch, (12 + 26 * beat, -26), (12 - 26 * beat, -26), "leg", feet, side_on=True)


def turn_round(sketch: Sketch, t: float) -> None:
    spot(sketch)
    across = 8 * sway(t)
    figure(sketch, (-44 + across, -36), (44 + across, -36), head=(across / 2, 0))
    arrow(sketch, bow((0, -36), (112, 46), 170, 370), both=True)


def nod(sketch: Sketch, t: float) -> None:
    spot(sketch, -20, ring=GOLD)
    head = (16 * swell(t), -10 * swell(t))
    figure(sketch, (-4, -44), (6, -44), "head", ((-8, 0), (6, 0)), True, -20, head=head)
    arrow(sketch, bow((-6, 60), (72, 66), 70, -10))


def fingers(sketch: Sketch, t: float) -> None:
    spot(sketch, 20, 100)
    stroke(sketch, [(-112, 108), (-30, 56)], 58, SHADE)
    for way, colour in ((-1, SHADE), (1, GOLD)):
        swing = way * math.sin(2 * math.tau * t)
        lift = 18 * max(0.0, way * math.cos(2 * math.tau * t))
        points = [(22, 6), (38 + 24 * swing, -54), (20 + 52 * swing, -114 + lift)]
        stroke(sketch, points, 27, colour)
    stroke(sketch, [(-22, 50), (10, 18)], 84, PAPER)
    stroke(sketch, [(-30, 16), (-22, -30), (-6, -34)], 26, PAPER)


def turn_wrist(sketch: Sketch, t: float) -> None:
    x = 42 * sway(t)
    stroke(sketch, [(0, -116), (0, -40)], 58, SHADE)
    for side in (-17, 17):
        stroke(sketch, [(x * 0.6 + side, 20), (x * 1.4 + side, 78)], 27, GOLD)
    stroke(sketch, [(0, -30), (x * 0.5, 6)], 82, PAPER)
    arrow(sketch, bow((0, -30), (150, 156), 135, 45), both=True)


def punch(sketch: Sketch, t: float) -> None:
    spot(sketch, -30, 90)
    hand = between((34, 46), (78, 44), swell(2 * t))
    figure(sketch, (36, 60), hand, "right", ((-30, 0), (26, 0)), side_on=True, x=-36)
    sketch.disc(hand[0] - 32, hand[1], 21, ROSE)
    if swell(2 * t) > 0.8:
        sketch.polygon(regular(102, 46, [34, 15], 16), GOLD)


def duck(sketch: Sketch, t: float) -> None:
    spot(sketch)
    x = 20 * sway(t)
    figure(sketch, (x - 30, 62), (x + 30, 62), "left right", head=(x, -abs(x) / 4))
    arrow(sketch, [(-70, 128), (70, 128)], both=True)


def plug(sketch: Sketch, t: float) -> None:
    x = -30 + 26 * swell(t)
    stroke(sketch, [(-146, -50), (-116, -6), (x - 60, 0)], 13, SHADE)
    stroke(sketch, [(146, 50), (120, 6), (90, 0)], 13, SHADE)
    for y in (-20, 20):
        sketch.box(centred(x + 14, y, 52, 13), PAPER, 6)
    sketch.box(centred(x - 36, 0, 72, 88), GOLD, 20).box(centred(62, 0, 72, 98), BLUE, 20)


def moon(sketch: Sketch, t: float) -> None:
    sketch.polygon(regular(0, 0, [84], 48), GOLD)
    for x, y, radius in ((-26, 24, 17), (28, -12, 12), (-8, -42, 9)):
        sketch.disc(x, y, radius, faded(INK, 0.14))
    for index, (x, y) in enumerate(((-128, 62), (122, 84), (132, -54), (-112, -78))):
        sketch.star(x, y, 14 + 4 * math.sin(math.tau * (t + index / 4)), PAPER)


def _walker(sketch: Sketch, t: float, x: float) -> None:
    swing, lift = math.sin(math.tau * t), 16 * math.cos(math.tau * t)
    feet = ((-30 * swing, max(0.0, -lift)), (30 * swing, max(0.0, lift)))
    figure(sketch, (4 + 30 * swing, -36), (4 - 30 * swing, -36), "", feet, side_on=True, x=x)


def _pause_sign(sketch: Sketch, x: float, y: float) -> None:
    sketch.disc(x, y, 34, BLUE)
    for side in (-9, 9):
        sketch.box(centred(x + side, y, 10, 32), INK, 4)


def _gamepad(
    sketch: Sketch, left: tuple[float, float] | None, right: tuple[float, float] | None
) -> None:
    stroke(sketch, [(-104, -66), (-78, 8), (78, 8), (104, -66)], 76, PAPER)
    sketch.box(centred(0, -6, 190, 100), PAPER, 30)
    for x, push in ((-58, left), (58, right)):
        dx, dy = push or (0, 0)
        sketch.disc(x, 0, 33, INK).disc(x + dx, dy, 21, GOLD if push else SHADE)


def _controller(sketch: Sketch, dx: float, dy: float) -> None:
    stroke(sketch, [(0, 0), (12, -102)], 62, SHADE)
    sketch.disc(0, 30, 66, PAPER).disc(0, 34, 40, INK).disc(dx, 34 + dy, 24, GOLD)
