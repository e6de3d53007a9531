"""Which treadmill there is: from `[inputs.treadmill]` in the settings, and from `--belt`."""

from typing import Annotated

from pydantic import AfterValidator, Field

from hardware.keyboard.keys import RESERVED_KEYS, key_named
from hardware.options import Checked, read_options
from input.belt import Deck, Kind
from input.errors import BadInputError
from input.source import SourceContext

BERTEC_PORT = 4000
# The width and length in metres of a simulated belt. A real one's must be given.
_SIZES = {Kind.TWO_AXIS: (4.0, 4.0), Kind.ONE_AXIS: (1.6, 3.2)}


def _key(text: str) -> str:
    key = key_named(text)
    if key is None or key in RESERVED_KEYS:
        raise ValueError("should be the name of a key")
    return key


_Key = Annotated[str, AfterValidator(_key)]
_Side = Annotated[float, Field(ge=0.4, le=10)]


class BeltOptions(Checked):
    kind: Kind | None = None
    port: str = ""  # of a belt that speaks our serial protocol
    baud: Annotated[int, Field(ge=57600, le=2_000_000)] = 115200
    bertec: Annotated[str, Field(max_length=260)] = ""  # HOST or HOST:PORT
    radius: Annotated[float, Field(ge=1, le=5)] | None = None  # m
    width: _Side | None = None
    length: _Side | None = None
    top_speed: Annotated[float, Field(ge=0.2, le=3)] = Deck().top_speed
    acceleration: Annotated[float, Field(ge=0.2, le=2)] = Deck().acceleration
    arm_key: _Key = "b"
    stop_key: _Key = "backspace"

    @property
    def real(self) -> bool:
        return bool(self.port or self.bertec)

    @property
    def deck(self) -> Deck:
        kind = self.kind or (Kind.ONE_AXIS if self.bertec else Kind.ROUND)
        if kind is Kind.ROUND:
            reach = (self.radius, self.radius) if self.radius else Deck().reach
        else:
            width, length = _SIZES[kind]
            reach = ((self.width or width) / 2, (self.length or length) / 2)
        return Deck(kind, reach, self.top_speed, self.acceleration)

    @property
    def address(self) -> tuple[str, int]:
        host, colon, port = self.bertec.partition(":")
        if not host or (colon and not (port.isdecimal() and 0 < int(port) < 65536)):
            raise BadInputError(f"bertec={self.bertec[:60]} is no address. Give HOST or HOST:PORT.")
        return (host, int(port) if colon else BERTEC_PORT)


def belt_options(argument: str, context: SourceContext) -> BeltOptions:
    options = read_options(BeltOptions, "treadmill", argument, context, "kind", flag="--belt ")
    kind = options.deck.kind
    if options.arm_key == options.stop_key:
        raise BadInputError("One key cannot both arm and stop the belt. Change arm_key.")
    if options.bertec and (options.port or kind is not Kind.ONE_AXIS):
        raise BadInputError("A Bertec has one axis and no serial port. Leave out kind and port.")
    sizes = ["radius"] if kind is Kind.ROUND else ["width", "length"]
    if options.real and not all(getattr(options, size) for size in sizes):
        raise BadInputError(
            f"A real belt must stop before its edge. Give its {' and '.join(sizes)} in metres."
        )
    return options
