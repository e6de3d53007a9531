"""The input `remote:HOST:PORT[+INVITATION]`: whatever `gambol serve` shares there."""

import math
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.remote.address import Address, parse_address
from hardware.remote.timeline import STALE_SECONDS, Timeline
from input.body import Body
from input.errors import BadInputError
from input.source import READY, Capability, Health, Output, Signal, SourceContext, Status

if TYPE_CHECKING:
    from hardware.remote.invitation import Invitation
    from hardware.remote.link import Link

_KNOWN = "remote"  # in the context's `shared`: what the server at each address provides


class RemoteInput:
    """Only the first to be made for an address asks what it provides, and so waits for it."""

    live = True

    def __init__(self, argument: str, context: SourceContext) -> None:
        where, _, file = argument.partition("+")
        self._address = address = parse_address(where)
        self._invitation = _invitation_for(address, file, context)
        self._context = context
        self._known: dict[Address, frozenset[Capability]] = context.shared.setdefault(_KNOWN, {})
        self._status = Status(Health.WAITING, f"Connecting to {address}.")  # while there is no link
        if address not in self._known:
            from hardware.remote.link import describe, from_server

            self._known[address], status = describe(address, self._invitation)
            if status.health is Health.FAILED:
                self._status = from_server(address, status)
        self.provides = self._known[address]
        if context.performer and Capability.PERFORMER not in self.provides:
            raise BadInputError(
                f"The bot cannot act through {address}. Drop --autoplay, or serve a sim- input."
            )
        self._person = context.person if Capability.PERFORMER in self.provides else None
        self._performed = -math.inf
        self._timeline = Timeline()
        self._link: Link | None = None

    def start(self) -> None:
        from hardware.remote.link import Link

        self.stop()
        self._performed = -math.inf
        self._link = Link(self._address, self._invitation, self._context.clock.now, self._status)
        self._link.start()

    def stop(self) -> None:
        """A failure stands until a new link has heard otherwise."""
        if self._link:
            status = self.status()
            failed = status.health is Health.FAILED
            self._status = (
                status if failed else Status(Health.WAITING, f"Connecting to {self._address}.")
            )
            self._link.halt()
            self._link = None

    def status(self) -> Status:
        link = self._link
        if not link:
            return self._status
        status = link.status
        if link.provides is not None and (lost := self.provides - link.provides):
            self._known[self._address] = link.provides
            return Status(
                Health.FAILED,
                f"{self._address} no longer provides {', '.join(sorted(lost))}. "
                "Serve the same input as before.",
            )
        if status.health is Health.READY and self._behind(link):
            return Status(
                Health.WAITING, f"Samples from {self._address} are late. Check the network."
            )
        # What is still to be polled comes before the end.
        return READY if status.health is Health.ENDED and link.arrivals else status

    def poll(self) -> list[Body]:
        link, person = self._link, self._person
        if not link:
            return []
        if person and person.t != self._performed:
            self._performed = person.t
            link.perform(person)
        arrivals = [link.arrivals.popleft() for _ in range(len(link.arrivals))]
        now = self._context.clock.now()
        samples = self._timeline.place(arrivals, now)
        if self._behind(link) or link.status.health is Health.FAILED:
            samples += self._timeline.let_go(now)
        return samples

    def send(self, output: Output) -> None:
        if self._link:
            self._link.send(output)

    def signal(self) -> Signal:
        trip = self._link.offset.round_trip if self._link else math.inf
        return Signal(values={"round trip": f"{1000 * trip:.1f} ms"} if trip < math.inf else {})

    def _behind(self, link: "Link") -> bool:
        """By the newest update, so that samples which only waited for a slow frame do not count."""
        return self._context.clock.now() - link.heard > STALE_SECONDS


def _invitation_for(address: Address, file: str, context: SourceContext) -> "Invitation | None":
    """Nothing leaves this machine in the clear."""
    kept = context.settings.inputs.get("remote", {})
    path = file or kept.get(str(address)) or kept.get(address.host)
    if not path and address.loopback:
        return None
    if not (path and isinstance(path, str)):
        raise BadInputError(
            f"{address} is another machine, which needs an invitation: remote:{address}+FILE.\n"
            "Run gambol serve --set-up there, and copy its invitation.json here."
        )
    from hardware.remote.invitation import read_invitation

    return read_invitation(Path(path).expanduser())
