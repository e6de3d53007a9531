"""Games as MCAP files: a header, a command for each tick, and a checkpoint each second."""

import struct
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import zstandard
from mcap.exceptions import McapError
from mcap.records import Channel, Chunk, McapRecord, Message
from mcap.stream_reader import StreamReader, breakup_chunk
from mcap.writer import Writer
from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import to_json

from games.events import Outcome
from games.game import Options
from input.command import TICK_RATE, AvatarCommand
from input.errors import BadInputError
from input.skeleton import SIDES

VERSION = 1
MAX_RECORD_BYTES = 16 << 20  # packed or not; a second of play takes about 20 kB
MAX_NUMBER = 1e6  # in a command

_HEADER, _COMMAND, _CHECKPOINT = "/header", "/command", "/checkpoint"
_COMMANDS = TypeAdapter(AvatarCommand)
# What the mcap library and pydantic raise on bytes that are cut short or wrong.
_UNREADABLE = (
    McapError,
    ValueError,
    EOFError,
    OverflowError,
    MemoryError,
    struct.error,
    zstandard.ZstdError,
)


class _Versioned(BaseModel):
    version: Annotated[int, Field(ge=1)] = VERSION


class Header(_Versioned):
    game: str
    rules_version: int
    options: Options
    map_hash: str
    tick_rate: int = TICK_RATE


class Checkpoint(BaseModel):
    ticks: int
    state_hash: str
    outcome: Outcome | None = None  # in the last one of a whole recording


class Recorder:
    """Each checkpoint goes to the operating system at once, and so outlives a crash."""

    def __init__(self, path: Path, header: Header) -> None:
        self.path = path
        self._file = path.open("wb")
        self._writer = Writer(self._file)
        self._writer.start(library="gambol")
        schemas = {
            _HEADER: Header.model_json_schema(),
            _COMMAND: _COMMANDS.json_schema(),
            _CHECKPOINT: Checkpoint.model_json_schema(),
        }
        self._channels = {}
        for topic, schema in schemas.items():
            number = self._writer.register_schema(
                f"gambol.{schema['title']}", "jsonschema", to_json(schema)
            )
            self._channels[topic] = self._writer.register_channel(topic, "json", number)
        self._write(_HEADER, 0, header.model_dump_json().encode())
        self._writer.flush()

    def command(self, tick: int, command: AvatarCommand) -> None:
        self._write(
            _COMMAND, tick, _COMMANDS.dump_json(command, exclude_defaults=True, warnings=False)
        )

    def checkpoint(self, checkpoint: Checkpoint) -> None:
        self._write(_CHECKPOINT, checkpoint.ticks, checkpoint.model_dump_json().encode())
        self._writer.flush()
        if checkpoint.outcome:
            self._writer.finish()

    def close(self) -> None:
        with suppress(OSError):  # A failure to write has been reported by then.
            self._file.close()

    def _write(self, topic: str, tick: int, data: bytes) -> None:
        nanoseconds = tick * 1_000_000_000 // TICK_RATE
        self._writer.add_message(self._channels[topic], nanoseconds, data, nanoseconds, tick)


class Recording:
    """Read a second at a time, so that its length costs no memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise BadInputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        self._messages = self._read()
        try:
            self.header = self._header()
        except BadInputError:
            self.close()
            raise

    def seconds(self) -> Iterator[tuple[deque[AvatarCommand], Checkpoint]]:
        """Commands and the checkpoint that follows them, up to the first damage."""
        commands: deque[AvatarCommand] = deque()
        with suppress(*_UNREADABLE, OSError):
            for topic, data in self._messages:
                if topic == _COMMAND:
                    commands.append(_decoded(data))
                    if len(commands) > TICK_RATE:
                        return
                elif topic == _CHECKPOINT:
                    yield commands, Checkpoint.model_validate_json(data)
                    commands = deque()

    def close(self) -> None:
        self._file.close()

    def _header(self) -> Header:
        try:
            topic, data = next(self._messages, ("", b""))
            if topic == _HEADER:
                if _Versioned.model_validate_json(data).version > VERSION:
                    raise BadInputError(f"{self.path} is from a newer Gambol. Update to replay it.")
                return Header.model_validate_json(data)
        except (*_UNREADABLE, OSError):
            pass
        raise BadInputError(
            f"{self.path} is not a Gambol recording, or its start is damaged. "
            "Make one with play --record FILE.mcap."
        )

    def _read(self) -> Iterator[tuple[str, bytes]]:
        topics = {}
        reader = StreamReader(self._file, emit_chunks=True, record_size_limit=MAX_RECORD_BYTES)
        for outer in reader.records:
            for record in _unpacked(outer):
                if isinstance(record, Channel):
                    topics[record.id] = record.topic
                elif isinstance(record, Message):
                    yield topics.get(record.channel_id, ""), record.data


def _unpacked(record: McapRecord) -> list[McapRecord]:
    if not isinstance(record, Chunk):
        return [record]
    if record.compression not in ("", "zstd"):
        raise ValueError("unknown compression")
    declared = zstandard.frame_content_size(record.data) if record.compression else 0
    if max(declared, record.uncompressed_size) > MAX_RECORD_BYTES:
        raise ValueError("the chunk is too large")
    return breakup_chunk(record, validate_crc=True)


def _decoded(data: bytes) -> AvatarCommand:
    command = _COMMANDS.validate_json(data)
    trails = command.head_trail + command.left_trail + command.right_trail
    numbers = [*command.wish, *command.step, *(command.teleport or ())]
    numbers += [command.turn, command.snap, command.pitch, command.scale or 0.0, command.size]
    numbers += [angle for _, angle in command.limbs]
    poses = (command.head, command.aim, command.view, command.recentre)
    for pose in (*poses, *(pose for _, pose in trails)):
        numbers += [*pose.position, *pose.orientation] if pose else []
    if not sum(map(abs, numbers)) < MAX_NUMBER:  # also true of NaN
        raise ValueError("a number is out of range")
    if command.aim_side not in (None, *SIDES):
        raise ValueError("there is no such hand")
    return command
