from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Technique(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TECHNIQUE_COMPRESSION: _ClassVar[Technique]
    TECHNIQUE_REDIRECT: _ClassVar[Technique]

class Health(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    HEALTH_UNSPECIFIED: _ClassVar[Health]
    HEALTH_READY: _ClassVar[Health]
    HEALTH_WAITING: _ClassVar[Health]
    HEALTH_FAILED: _ClassVar[Health]
    HEALTH_ENDED: _ClassVar[Health]

class Tracking(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TRACKING_LOST: _ClassVar[Tracking]
    TRACKING_INFERRED: _ClassVar[Tracking]
    TRACKING_TRACKED: _ClassVar[Tracking]
TECHNIQUE_COMPRESSION: Technique
TECHNIQUE_REDIRECT: Technique
HEALTH_UNSPECIFIED: Health
HEALTH_READY: Health
HEALTH_WAITING: Health
HEALTH_FAILED: Health
HEALTH_ENDED: Health
TRACKING_LOST: Tracking
TRACKING_INFERRED: Tracking
TRACKING_TRACKED: Tracking

class Empty(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Vec2(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class Vec3(_message.Message):
    __slots__ = ("x", "y", "z")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    z: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., z: _Optional[float] = ...) -> None: ...

class Quaternion(_message.Message):
    __slots__ = ("w", "x", "y", "z")
    W_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    w: float
    x: float
    y: float
    z: float
    def __init__(self, w: _Optional[float] = ..., x: _Optional[float] = ..., y: _Optional[float] = ..., z: _Optional[float] = ...) -> None: ...

class TrackedPose(_message.Message):
    __slots__ = ("t", "position", "orientation", "yaw")
    T_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ORIENTATION_FIELD_NUMBER: _ClassVar[int]
    YAW_FIELD_NUMBER: _ClassVar[int]
    t: float
    position: Vec3
    orientation: Quaternion
    yaw: float
    def __init__(self, t: _Optional[float] = ..., position: _Optional[_Union[Vec3, _Mapping]] = ..., orientation: _Optional[_Union[Quaternion, _Mapping]] = ..., yaw: _Optional[float] = ...) -> None: ...

class PushReply(_message.Message):
    __slots__ = ("taken", "dropped")
    TAKEN_FIELD_NUMBER: _ClassVar[int]
    DROPPED_FIELD_NUMBER: _ClassVar[int]
    taken: int
    dropped: int
    def __init__(self, taken: _Optional[int] = ..., dropped: _Optional[int] = ...) -> None: ...

class ConnectRequest(_message.Message):
    __slots__ = ("start", "yaw", "technique", "lag", "certain_routes")
    START_FIELD_NUMBER: _ClassVar[int]
    YAW_FIELD_NUMBER: _ClassVar[int]
    TECHNIQUE_FIELD_NUMBER: _ClassVar[int]
    LAG_FIELD_NUMBER: _ClassVar[int]
    CERTAIN_ROUTES_FIELD_NUMBER: _ClassVar[int]
    start: Vec2
    yaw: float
    technique: Technique
    lag: float
    certain_routes: bool
    def __init__(self, start: _Optional[_Union[Vec2, _Mapping]] = ..., yaw: _Optional[float] = ..., technique: _Optional[_Union[Technique, str]] = ..., lag: _Optional[float] = ..., certain_routes: _Optional[bool] = ...) -> None: ...

class Session(_message.Message):
    __slots__ = ("id", "room")
    ID_FIELD_NUMBER: _ClassVar[int]
    ROOM_FIELD_NUMBER: _ClassVar[int]
    id: str
    room: _containers.RepeatedCompositeFieldContainer[Vec2]
    def __init__(self, id: _Optional[str] = ..., room: _Optional[_Iterable[_Union[Vec2, _Mapping]]] = ...) -> None: ...

class SessionRequest(_message.Message):
    __slots__ = ("session",)
    SESSION_FIELD_NUMBER: _ClassVar[int]
    session: str
    def __init__(self, session: _Optional[str] = ...) -> None: ...

class RouteRequest(_message.Message):
    __slots__ = ("session", "points")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    session: str
    points: _containers.RepeatedCompositeFieldContainer[Vec2]
    def __init__(self, session: _Optional[str] = ..., points: _Optional[_Iterable[_Union[Vec2, _Mapping]]] = ...) -> None: ...

class CollisionRequest(_message.Message):
    __slots__ = ("session", "offset")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    session: str
    offset: Vec2
    def __init__(self, session: _Optional[str] = ..., offset: _Optional[_Union[Vec2, _Mapping]] = ...) -> None: ...

class PlaceRequest(_message.Message):
    __slots__ = ("session", "position", "yaw")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    YAW_FIELD_NUMBER: _ClassVar[int]
    session: str
    position: Vec2
    yaw: float
    def __init__(self, session: _Optional[str] = ..., position: _Optional[_Union[Vec2, _Mapping]] = ..., yaw: _Optional[float] = ...) -> None: ...

class Target(_message.Message):
    __slots__ = ("sequence", "tracked", "t", "position", "orientation", "yaw", "room_position", "room_yaw", "curvature", "turn", "resets")
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    TRACKED_FIELD_NUMBER: _ClassVar[int]
    T_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ORIENTATION_FIELD_NUMBER: _ClassVar[int]
    YAW_FIELD_NUMBER: _ClassVar[int]
    ROOM_POSITION_FIELD_NUMBER: _ClassVar[int]
    ROOM_YAW_FIELD_NUMBER: _ClassVar[int]
    CURVATURE_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    RESETS_FIELD_NUMBER: _ClassVar[int]
    sequence: int
    tracked: bool
    t: float
    position: Vec3
    orientation: Quaternion
    yaw: float
    room_position: Vec3
    room_yaw: float
    curvature: float
    turn: GuidedTurn
    resets: int
    def __init__(self, sequence: _Optional[int] = ..., tracked: _Optional[bool] = ..., t: _Optional[float] = ..., position: _Optional[_Union[Vec3, _Mapping]] = ..., orientation: _Optional[_Union[Quaternion, _Mapping]] = ..., yaw: _Optional[float] = ..., room_position: _Optional[_Union[Vec3, _Mapping]] = ..., room_yaw: _Optional[float] = ..., curvature: _Optional[float] = ..., turn: _Optional[_Union[GuidedTurn, _Mapping]] = ..., resets: _Optional[int] = ...) -> None: ...

class GuidedTurn(_message.Message):
    __slots__ = ("remaining", "share")
    REMAINING_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    remaining: float
    share: float
    def __init__(self, remaining: _Optional[float] = ..., share: _Optional[float] = ...) -> None: ...

class Description(_message.Message):
    __slots__ = ("provides", "status", "instance")
    PROVIDES_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    INSTANCE_FIELD_NUMBER: _ClassVar[int]
    provides: _containers.RepeatedScalarFieldContainer[str]
    status: Status
    instance: str
    def __init__(self, provides: _Optional[_Iterable[str]] = ..., status: _Optional[_Union[Status, _Mapping]] = ..., instance: _Optional[str] = ...) -> None: ...

class Status(_message.Message):
    __slots__ = ("health", "message")
    HEALTH_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    health: Health
    message: str
    def __init__(self, health: _Optional[_Union[Health, str]] = ..., message: _Optional[str] = ...) -> None: ...

class ClockReading(_message.Message):
    __slots__ = ("t",)
    T_FIELD_NUMBER: _ClassVar[int]
    t: float
    def __init__(self, t: _Optional[float] = ...) -> None: ...

class Update(_message.Message):
    __slots__ = ("t", "bodies", "status", "description")
    T_FIELD_NUMBER: _ClassVar[int]
    BODIES_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    t: float
    bodies: _containers.RepeatedCompositeFieldContainer[Body]
    status: Status
    description: Description
    def __init__(self, t: _Optional[float] = ..., bodies: _Optional[_Iterable[_Union[Body, _Mapping]]] = ..., status: _Optional[_Union[Status, _Mapping]] = ..., description: _Optional[_Union[Description, _Mapping]] = ...) -> None: ...

class Body(_message.Message):
    __slots__ = ("t", "parts", "buttons", "sticks", "recentred")
    class PartsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Part
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Part, _Mapping]] = ...) -> None: ...
    class SticksEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Vec2
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Vec2, _Mapping]] = ...) -> None: ...
    T_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    BUTTONS_FIELD_NUMBER: _ClassVar[int]
    STICKS_FIELD_NUMBER: _ClassVar[int]
    RECENTRED_FIELD_NUMBER: _ClassVar[int]
    t: float
    parts: _containers.MessageMap[str, Part]
    buttons: _containers.RepeatedScalarFieldContainer[str]
    sticks: _containers.MessageMap[str, Vec2]
    recentred: int
    def __init__(self, t: _Optional[float] = ..., parts: _Optional[_Mapping[str, Part]] = ..., buttons: _Optional[_Iterable[str]] = ..., sticks: _Optional[_Mapping[str, Vec2]] = ..., recentred: _Optional[int] = ...) -> None: ...

class Part(_message.Message):
    __slots__ = ("t", "position", "orientation", "state")
    T_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ORIENTATION_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    t: float
    position: Vec3
    orientation: Quaternion
    state: Tracking
    def __init__(self, t: _Optional[float] = ..., position: _Optional[_Union[Vec3, _Mapping]] = ..., orientation: _Optional[_Union[Quaternion, _Mapping]] = ..., state: _Optional[_Union[Tracking, str]] = ...) -> None: ...

class Output(_message.Message):
    __slots__ = ("haptic", "belt_speed")
    HAPTIC_FIELD_NUMBER: _ClassVar[int]
    BELT_SPEED_FIELD_NUMBER: _ClassVar[int]
    haptic: Haptic
    belt_speed: Vec2
    def __init__(self, haptic: _Optional[_Union[Haptic, _Mapping]] = ..., belt_speed: _Optional[_Union[Vec2, _Mapping]] = ...) -> None: ...

class Haptic(_message.Message):
    __slots__ = ("strength", "seconds", "side")
    STRENGTH_FIELD_NUMBER: _ClassVar[int]
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    SIDE_FIELD_NUMBER: _ClassVar[int]
    strength: float
    seconds: float
    side: str
    def __init__(self, strength: _Optional[float] = ..., seconds: _Optional[float] = ..., side: _Optional[str] = ...) -> None: ...

class Joint(_message.Message):
    __slots__ = ("position", "orientation")
    POSITION_FIELD_NUMBER: _ClassVar[int]
    ORIENTATION_FIELD_NUMBER: _ClassVar[int]
    position: Vec3
    orientation: Quaternion
    def __init__(self, position: _Optional[_Union[Vec3, _Mapping]] = ..., orientation: _Optional[_Union[Quaternion, _Mapping]] = ...) -> None: ...

class Performance(_message.Message):
    __slots__ = ("joints", "fists", "t", "hands")
    class JointsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Joint
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Joint, _Mapping]] = ...) -> None: ...
    class HandsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Fingering
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Fingering, _Mapping]] = ...) -> None: ...
    JOINTS_FIELD_NUMBER: _ClassVar[int]
    FISTS_FIELD_NUMBER: _ClassVar[int]
    T_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    joints: _containers.MessageMap[str, Joint]
    fists: _containers.RepeatedScalarFieldContainer[str]
    t: float
    hands: _containers.MessageMap[str, Fingering]
    def __init__(self, joints: _Optional[_Mapping[str, Joint]] = ..., fists: _Optional[_Iterable[str]] = ..., t: _Optional[float] = ..., hands: _Optional[_Mapping[str, Fingering]] = ...) -> None: ...

class Fingering(_message.Message):
    __slots__ = ("shape", "cadence", "jump")
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    CADENCE_FIELD_NUMBER: _ClassVar[int]
    JUMP_FIELD_NUMBER: _ClassVar[int]
    shape: str
    cadence: float
    jump: bool
    def __init__(self, shape: _Optional[str] = ..., cadence: _Optional[float] = ..., jump: _Optional[bool] = ...) -> None: ...
