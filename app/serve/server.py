"""Listens at one address, which no other server may share."""

import errno
import socket
from concurrent.futures import ThreadPoolExecutor

import grpc

from app.serve.compression import CompressionService
from app.serve.credentials import Credentials
from app.serve.gate import MAX_CALLS, MAX_CONNECTIONS, Gate
from app.serve.inputs import InputService
from hardware.remote.address import Address
from hardware.remote.connection import MAX_MESSAGE, prepare_grpc
from input.errors import BadInputError

_OPTIONS = (
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MAX_MESSAGE),
    ("grpc.max_allowed_incoming_connections", MAX_CONNECTIONS),
    # Peers that vanish, or never finish a handshake, give their places back.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.server_handshake_timeout_ms", 5_000),
    ("grpc.max_connection_idle_ms", 60_000),
)


class Server:
    """Making one takes the port, and raises BadInputError if it cannot. Port 0 is any free one."""

    def __init__(
        self,
        address: Address,
        credentials: Credentials | None,
        inputs: InputService,
        compression: CompressionService,
    ) -> None:
        if not (address.loopback or credentials):
            raise BadInputError(f"{address.host} is not this machine's loopback, so it needs TLS.")
        prepare_grpc()
        gate = Gate(credentials.invitation.authorization if credentials else None)
        self._threads = ThreadPoolExecutor(MAX_CALLS, "serve")
        self._server = grpc.server(
            self._threads,
            [gate.handler("Inputs", inputs), gate.handler("MotionCompression", compression)],
            options=_OPTIONS,
            maximum_concurrent_rpcs=MAX_CALLS,
        )
        _check_free(address)
        try:
            if credentials:
                pair = (credentials.key, credentials.invitation.certificate.encode())
                port = self._server.add_secure_port(
                    str(address), grpc.ssl_server_credentials([pair])
                )
            else:
                port = self._server.add_insecure_port(str(address))
        except RuntimeError:
            raise BadInputError(f"Cannot listen at {address}. Choose another --port.") from None
        self.address = address._replace(port=port)

    def start(self) -> None:
        self._server.start()

    def close(self) -> None:
        self._server.stop(None).wait()
        self._threads.shutdown(cancel_futures=True)


def _check_free(address: Address) -> None:
    """gRPC does not say why it cannot listen."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in address.host else socket.AF_INET) as trial:
            # Elsewhere than on Windows, this only lets a server that was just killed come back.
            reuse = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
            trial.setsockopt(socket.SOL_SOCKET, reuse, 1)
            trial.bind(address)
    except OSError as error:
        remedies = {
            errno.EADDRINUSE: "Stop the server that has it, or choose another --port",
            errno.EACCES: "Choose a --port above 1023",
        }
        remedy = remedies.get(error.errno or 0, "Give --host one of this machine's addresses")
        raise BadInputError(f"Cannot listen at {address}: {error.strerror}. {remedy}.") from None
