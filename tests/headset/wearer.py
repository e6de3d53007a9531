"""A scripted person in the headset, who corrects their aim by what they see: cursor and arc."""

import math

from input.pose import Pose, add, bearing, clamp, facing, sub, turned, wrapped, yaw_pitch


class Wearer:
    def __init__(self, vr, bare):
        self.vr, self.bare = vr, bare
        self.yaw = self.pitch = 0.0
        if bare:
            vr.left.shape = vr.right.shape = "open"
        self.hold()

    def hold(self):
        """The right arm, held out along the yaw and pitch."""
        head = self.vr.headset.head.position
        shoulder = add(head, turned((0.16, 0.0, -0.27), self.yaw))
        along = turned((0.0, math.cos(self.pitch), math.sin(self.pitch)), self.yaw)
        self.vr.right.pose = Pose(add(shoulder, along, 0.42), facing(self.yaw, self.pitch))
        self.vr.left.pose = Pose(add(head, turned((-0.2, 0.36, -0.28), self.yaw)), facing(self.yaw))

    def labels(self):
        found = self.vr.shell.display.canvas.root.find_all_matches("**/+TextNode")
        return {node.node().get_wtext(): node for node in found if not node.is_hidden()}

    def point_at(self, text):
        vr = self.vr
        yield from vr.until(lambda: text in self.labels(), 3)
        yield from vr.wait(0.3)
        target = vr.in_room(self.labels()[text], (0.1, 0, 0.3))
        for _ in range(4):
            start, end = (vr.in_room(vr.shell.presence.room, at) for at in vr.screen.remote.beam)
            wanted, now = bearing(sub(target, start)), bearing(sub(end, start))
            self.yaw += wrapped(wanted[0] - now[0])
            self.pitch += wanted[1] - now[1]
            self.hold()
            yield from vr.wait(0.1)

    def click(self, text):
        yield from self.point_at(text)
        if self.bare:
            yield from self.pinch(self.vr.right)
        else:
            yield from self.vr.tap(self.vr.right, "trigger")

    def pinch(self, hand, finger="index"):
        hand.shape = f"{finger}_pinch"
        yield from self.vr.frames(2)
        hand.shape = "open"
        yield from self.vr.frames(2)

    def aim_teleport(self, on):
        if self.bare:
            self.vr.right.shape = "index_pinch" if on else "open"
        else:
            self.vr.right.set(thumbstick=(0.0, float(on)))

    def hop_to(self, goal):
        """Turns on the spot to face it, and lifts the hand until the arc lands there."""
        vr = self.vr
        self.aim_teleport(True)
        self.yaw, self.pitch = bearing(sub(goal, vr.avatar.feet))[0] - vr.avatar.anchor.yaw, -0.5
        vr.stand(yaw=self.yaw, pitch=-0.2)
        for _ in range(12):
            self.hold()
            yield from vr.frames(2)
            end = vr.screen.pilot.arc.points[-1]
            if math.dist(end[:2], goal[:2]) < 0.3:
                break
            feet = vr.avatar.feet
            off = wrapped(bearing(sub(goal, feet))[0] - bearing(sub(end, feet))[0])
            short = math.dist(feet[:2], goal[:2]) - math.dist(feet[:2], end[:2])
            self.yaw += clamp(off, -0.3, 0.3)
            self.pitch = clamp(self.pitch + clamp(short * 0.15, -0.25, 0.25), -1.3, 0.5)
        yield from vr.until(lambda: vr.screen.pilot.arc.ready >= 1)
        self.aim_teleport(False)
        yield from vr.frames(2)

    def follow_the_route(self):
        vr = self.vr
        rules = vr.screen.match.rules
        while not rules.outcome:
            goal = rules.objective
            for point in rules.route()[1:]:
                for _ in range(3):
                    if not rules.outcome and math.dist(vr.avatar.feet, point) > 0.6:
                        yield from self.hop_to(point)
            assert rules.outcome or rules.objective != goal, f"stuck at {vr.avatar.feet}"

    def face_the_panel(self):
        self.yaw, self.pitch = yaw_pitch(self.vr.headset.head.orientation)[0], 0.0
        self.hold()
        yield from self.vr.frames(2)
