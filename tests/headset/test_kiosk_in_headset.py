"""A visit that begins when the headset is put on, and never touches the desk."""

from tests.headset.wearer import Wearer


def visit(vr):
    yield
    kiosk, wearer = vr.loop.kiosk, Wearer(vr, bare=False)

    def reach(phase, seconds=None):
        yield from vr.until(lambda: kiosk.phase == phase and not vr.shell.next_screen, seconds)

    yield from vr.wait(0.8)
    assert "Put the headset on" in wearer.labels() and not vr.shell.display.worn
    vr.stand(z=1.0)  # a child
    wearer.hold()
    vr.headset.worn = True
    yield from reach("safety", 2)
    yield from wearer.click("Understood")
    yield from reach("lesson", 6)
    assert "Aim with the stick forward, then let go" in wearer.labels()
    yield from wearer.click("Carry on")
    lifted = vr.shell.settings.height_offset
    yield from wearer.click("paMCan")
    yield from wearer.click("Start")
    yield from vr.in_game()
    yield from wearer.hop_to(vr.screen.match.rules.route()[2])
    yield from vr.until(lambda: vr.screen.match.rules.score, 2)
    kiosk.visit.left = 0.5
    yield from reach("result", 2)
    yield from wearer.face_the_panel()
    for label in ("Carry on", "A", "Z", "Done"):
        yield from wearer.click(label)
    yield from reach("goodbye", 2)
    for turn in range(13):  # They keep it on, and look about.
        vr.stand(z=1.0, yaw=turn % 2 / 2)
        yield from vr.wait(1.0)
    assert kiosk.visits == 1 and "Had your turn? Take the headset off" in wearer.labels()
    for vr.headset.worn in (False, True):
        yield from vr.wait(0.5)
    assert kiosk.visits == 2 and vr.shell.settings.height_offset == 0
    vr.headset.worn = False
    yield from reach("attract", 10)
    (entry,) = kiosk.board.best(kiosk.today, "pamcan", "two-minute")
    return lifted, str(kiosk.ending), entry.initials


def test_putting_it_on_begins_a_visit_and_taking_it_off_ends_one(headset, tmp_path):
    (tmp_path / "k.toml").write_text(
        "games = 'pamcan'\nseed = 1\ninput = 'openxr'\n[operator]\npage = false"
    )
    arguments = ("kiosk", "--no-supervise", "--config", "k.toml", "--size", "96x72")
    run = headset(visit, *arguments, worn=False, should_render=False, rate=10.0)
    lifted, ending, initials = run.value
    assert 0.6 < lifted < 0.7 and (ending, initials) == ("walked-away", "AZ")
