"""Where `osc` listens, and what its trackers are on."""

import ipaddress
import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from hardware.options import Checked, read_options
from hardware.remote.address import LOOPBACK, MAX_PORT, Address, address_of
from input.skeleton import BODY_JOINTS
from input.source import SourceContext

VRCHAT_PORT, VMC_PORT = 9000, 39539
MAX_ROLES = 32

_PLACE = re.compile(r"(?:(.+):)?([0-9]+)")


def _number(host: str) -> str:
    """No name is looked up."""
    try:
        return str(ipaddress.ip_address(address_of(host, 0).host))
    except ValueError:
        raise ValueError(f"should be an address in numbers, such as {LOOPBACK}") from None


def _pairs(roles: object) -> object:
    """After the colon, they are written 1:head/2:foot_left."""
    if not isinstance(roles, str):
        return roles
    return dict(pair.rpartition(":")[::2] for pair in roles.split("/"))


def _joints(roles: dict[str, str]) -> dict[str, str]:
    for name, part in roles.items():
        if not name or part not in BODY_JOINTS:
            raise ValueError(f"should each be like 2:foot_left, not {name[:30]}:{part[:30]}")
    return roles


_Host = Annotated[str, AfterValidator(_number)]
_Metres = Annotated[float, Field(ge=-30, le=30)]


class Options(Checked):
    host: _Host = LOOPBACK
    port: Annotated[int, Field(ge=1, le=MAX_PORT)] | None = None
    sender: _Host | None = None  # the only one to heed
    vmc: bool = False  # It changes the port and what is promised. Both protocols are always read.
    roles: Annotated[
        dict[str, str],
        Field(max_length=MAX_ROLES),
        BeforeValidator(_pairs),
        AfterValidator(_joints),
    ] = Field(default_factory=dict)
    gaze: bool = True  # whether the view follows the head
    x: _Metres = 0.0  # where the player's spot on the floor is, as the sender has it
    y: _Metres = 0.0
    z: _Metres = 0.0

    @property
    def address(self) -> Address:
        return Address(self.host, self.port or (VMC_PORT if self.vmc else VRCHAT_PORT))


def osc_options(argument: str, context: SourceContext) -> Options:
    spelt = "+".join(_spelt(word.strip()) for word in argument.split("+"))
    return read_options(Options, "osc", spelt, context, calibrated=("x", "y"))


def _spelt(word: str) -> str:
    if "=" not in word and (place := _PLACE.fullmatch(word)):
        return f"host={place[1]}+port={place[2]}" if place[1] else f"port={place[2]}"
    return "vmc=true" if word.casefold() == "vmc" else word
