"""One connection to a server's Inputs service."""

import os
from collections.abc import Iterator
from typing import TypeVar

import grpc
from google.protobuf.message import Message

from hardware.remote import gambol_pb2 as pb
from hardware.remote.address import Address
from hardware.remote.invitation import SERVER_NAME, Invitation
from hardware.remote.wire import printable

MAX_MESSAGE = 256 << 10  # bytes
CALL_SECONDS = 1.0
TOKEN_KEY = "authorization"

_SERVICE = pb.DESCRIPTOR.services_by_name["Inputs"].full_name
_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.service_config_disable_resolution", 1),
    ("grpc.use_local_subchannel_pool", 1),  # or it would inherit the last one's wait to retry
    ("grpc.max_receive_message_length", MAX_MESSAGE),
)

_Reply = TypeVar("_Reply", bound=Message)


def prepare_grpc() -> None:
    """Before the first channel or server, which is when gRPC reads these."""
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # We explain failures ourselves.
    os.environ.setdefault("GRPC_DNS_RESOLVER", "native")  # Its own knows no `.local` names.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")


class Connection:
    """Any thread may call. Calls raise grpc.RpcError, or ValueError once it is closed."""

    def __init__(self, address: Address, invitation: Invitation | None) -> None:
        prepare_grpc()
        self._address, self._invitation = address, invitation
        target = f"dns:///{address}"
        if address.numeric:
            target = f"ipv{6 if ':' in address.host else 4}:{address}"
        if invitation:
            self._channel = grpc.secure_channel(
                target,
                grpc.ssl_channel_credentials(invitation.certificate.encode()),
                (*_OPTIONS, ("grpc.ssl_target_name_override", SERVER_NAME)),
            )
        else:
            self._channel = grpc.insecure_channel(target, _OPTIONS)
        self._metadata = ((TOKEN_KEY, invitation.authorization),) if invitation else ()

    def call(self, method: str, request: Message, reply: type[_Reply]) -> _Reply:
        call: grpc.UnaryUnaryMultiCallable[Message, _Reply] = self._channel.unary_unary(
            f"/{_SERVICE}/{method}", type(request).SerializeToString, reply.FromString
        )
        return call(request, CALL_SECONDS, self._metadata)

    def updates(self) -> Iterator[pb.Update]:
        call: grpc.UnaryStreamMultiCallable[pb.Empty, pb.Update] = self._channel.unary_stream(
            f"/{_SERVICE}/StreamBodies", pb.Empty.SerializeToString, pb.Update.FromString
        )
        return call(pb.Empty(), metadata=self._metadata)

    def close(self) -> None:
        """It ends every call that is under way."""
        self._channel.close()

    def explain(self, error: Exception | None) -> str:
        """The cause of a failure, and the remedy."""
        at, code, details = self._address, grpc.StatusCode.UNAVAILABLE, ""
        if isinstance(error, grpc.RpcError):
            code, details = error.code(), printable(error.details() or "")
        if code is grpc.StatusCode.UNAUTHENTICATED or "CERTIFICATE_VERIFY" in details:
            return f"The invitation is not for the server at {at}. Copy that server's again."
        if code is grpc.StatusCode.RESOURCE_EXHAUSTED:
            return f"The server at {at} is over a limit. {details}"
        if code in (grpc.StatusCode.UNIMPLEMENTED, grpc.StatusCode.INTERNAL):
            return f"What answers at {at} is not gambol serve. Check the port."
        if self._invitation and "WRONG_VERSION_NUMBER" in details:
            return f"The server at {at} does not use TLS. Give it --tls, or drop the invitation."
        unless = "" if self._invitation else " If it uses TLS, add its invitation: HOST:PORT+FILE."
        return f"No server answers at {at}. Start gambol serve there, or check the address.{unless}"
