"""Where a server is, as `--input remote:HOST:PORT[+INVITATION]` says it."""

import ipaddress
import re
from typing import NamedTuple

from input.errors import BadInputError

LOOPBACK = "127.0.0.1"
PORT = 50151
MAX_PORT = 65535

_ADDRESS = re.compile(r"(?:\[([0-9a-f:.]{2,45})\]|([a-z0-9_.-]{1,253}))(?::([0-9]{1,5}))?")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def numeric(self) -> bool:
        try:
            ipaddress.ip_address(self.host)
        except ValueError:
            return False
        return True

    @property
    def loopback(self) -> bool:
        """A name never is, since it could resolve to anything."""
        return self.numeric and ipaddress.ip_address(self.host).is_loopback


def address_of(host: str, port: int) -> Address:
    """`localhost` is one address, or two servers could each have half of it."""
    host = host.strip().strip("[]").casefold()
    return Address(LOOPBACK if host == "localhost" else host, port)


def parse_address(text: str) -> Address:
    if not text:
        raise BadInputError(f"Name the server, as in --input remote:{LOOPBACK}:{PORT}.")
    match = _ADDRESS.fullmatch(text.strip().casefold())
    address = match and address_of(match[1] or match[2], int(match[3] or PORT))
    if not (match and address and 0 < address.port <= MAX_PORT) or (
        # Neither a lone port nor a slip in a number should be looked up as a name.
        (match[1] or not address.host.strip("0123456789.")) and not address.numeric
    ):
        raise BadInputError(
            f"{text[:80]!r} is no server's address. Write remote:HOST:PORT, with a port from 1 to "
            f"{MAX_PORT} and an IPv6 host in square brackets."
        )
    return address
