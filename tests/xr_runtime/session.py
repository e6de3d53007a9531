"""The session and its states. It moves one state for each event that the app polls."""

import ctypes

import xr

from input.pose import Pose, facing, yaw_pitch
from tests.xr_runtime.calls import Handle, RefusedError, implements, require
from tests.xr_runtime.context import bound_context
from tests.xr_runtime.instance import OPENGL, STEREO, Instance

RUNNING = ("SYNCHRONIZED", "VISIBLE", "FOCUSED")


def origins_under(head):
    (x, y, z), turn = head.position, facing(yaw_pitch(head.orientation)[0])
    return {"LOCAL": Pose((x, y, z), turn), "LOCAL_FLOOR": Pose((x, y, 0.0), turn)}


class Session(Handle):
    def __init__(self, instance, out, context):
        super().__init__(instance, out)
        self.session, self.context = self, context
        self.state = None
        self.running = self.leaving = self.doomed = self.lost = False
        self.present = None  # as the app was last told
        self.origins = [(0, {"STAGE": Pose(), **origins_under(self.headset.head)})]  # from when
        self.attached = None  # action sets
        self.profiles = {"left": None, "right": None}
        self.synced = {}  # by action: the sources that the last xrSyncActions found active
        self.values, self.changes = {}, {}  # by action and side
        self.predicted = 0  # the last display time
        self.reset_frames()

    def reset_frames(self):
        self.waited = self.begun = None  # the display time of the frame at that stage
        self.submitted = False

    def require_running(self):
        require(self.running, "SESSION_NOT_RUNNING", f"the session is {self.state}, not begun")

    def post(self, kind, **fields):
        session = ctypes.cast(self.number, xr.Session)
        self.instance.events.append(kind(session=session, **fields))

    def warn_of_loss(self):
        self.doomed = True

    def advance(self):
        if self.lost:
            return
        worn = self.headset.worn
        if self.running and self._tells_presence() and self.present != worn:
            self.present = worn
            self.post(xr.EventDataUserPresenceChangedEXT, is_user_present=int(worn))
        elif state := self._next_state():
            self.state, self.lost = state, state == "LOSS_PENDING"
            self.headset.states.append(state)
            now = self.runtime.time()
            self.post(xr.EventDataSessionStateChanged, state=xr.SessionState[state], time=now)

    def destroy(self):
        events = self.instance.events
        for event in [each for each in events if hasattr(each, "session")]:
            events.remove(event)
        self.headset.eyes = ()
        super().destroy()

    def _tells_presence(self):
        return "XR_EXT_user_presence" in self.instance.extensions

    def _next_state(self):
        goal = "EXITING" if self.leaving else self.headset.state
        if goal in RUNNING and not self.headset.worn and not self._tells_presence():
            goal = "SYNCHRONIZED"
        if self.doomed or not self.headset.connected:
            return "LOSS_PENDING"
        if self.state is None or (self.state == "STOPPING" and not self.running):
            return "IDLE"
        if self.state == "IDLE":
            return "READY" if goal in RUNNING else goal if goal == "EXITING" else None
        if self.state == "READY":
            ready = self.running and (self.submitted or goal not in RUNNING)
            return "SYNCHRONIZED" if ready else None
        if self.state not in RUNNING or self.state == goal:
            return None
        ladder = ("STOPPING", *RUNNING)
        here = ladder.index(self.state)
        return ladder[here + 1 if goal in ladder[here:] else here - 1]


@implements("xrCreateSession", Instance)
def create_session(instance, info, out):
    instance.check_system(info[0].system_id)
    require(OPENGL in instance.extensions, "GRAPHICS_DEVICE_INVALID", f"{OPENGL} is not enabled")
    require(instance.asked_requirements, "GRAPHICS_REQUIREMENTS_CALL_MISSING", "ask them first")
    require(not instance.children(Session), "LIMIT_REACHED", "the last session still exists")
    if not instance.headset.connected:
        raise RefusedError("INITIALIZATION_FAILED")
    context = bound_context(info[0])
    if context.version() < instance.headset.least_opengl:
        raise RefusedError("GRAPHICS_DEVICE_INVALID")
    Session(instance, out, context)


implements("xrDestroySession", Session)(Session.destroy)


@implements("xrBeginSession", Session)
def begin_session(session, info):
    stereo = info[0]._primary_view_configuration_type == STEREO
    require(stereo, "VIEW_CONFIGURATION_TYPE_UNSUPPORTED", "only stereo is")
    require(not session.running, "SESSION_RUNNING", "it has been begun")
    require(session.state == "READY", "SESSION_NOT_READY", f"it is {session.state}")
    session.running, session.present = True, None


@implements("xrEndSession", Session)
def end_session(session):
    session.require_running()
    require(session.state == "STOPPING", "SESSION_NOT_STOPPING", f"it is {session.state}")
    session.running, session.headset.eyes = False, ()
    session.reset_frames()


@implements("xrRequestExitSession", Session)
def request_exit(session):
    session.require_running()
    session.leaving = not session.headset.ignores_exit_request
