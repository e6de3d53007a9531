"""What every call passes: the token, the limits, and the turning of our errors into gRPC's."""

import hmac
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from hardware.remote import gambol_pb2 as pb
from hardware.remote.connection import TOKEN_KEY
from input.errors import BadInputError

MAX_CONNECTIONS, MAX_CALLS, MAX_STREAMS = 32, 48, 16  # at once
MAX_RATE = 2000.0  # calls and streamed messages a second, from one connection
BURST_SECONDS = 0.1  # of that rate, which may come all at once


class RefusedError(Exception):
    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class Gate:
    def __init__(self, authorization: str | None) -> None:
        self._authorization = authorization
        self._streams = threading.BoundedSemaphore(MAX_STREAMS)
        self._lock = threading.Lock()
        self._paid_until: dict[str, float] = {}  # by peer

    def handler(self, name: str, service: object) -> grpc.GenericRpcHandler:
        """`PushPose` goes to `service.push_pose(request, context)`. A stream yields bytes."""
        described = pb.DESCRIPTOR.services_by_name[name]
        handlers = {
            each.name: self._method(each, getattr(service, _snake_case(each.name)))
            for each in described.methods
        }
        return grpc.method_handlers_generic_handler(described.full_name, handlers)

    def _method(
        self, method: MethodDescriptor, answer: Callable[[Any, grpc.ServicerContext], Any]
    ) -> "grpc.RpcMethodHandler[bytes, bytes]":
        """Requests stay bytes until the token has been checked."""
        kind = GetMessageClass(method.input_type)

        def read(data: bytes, context: grpc.ServicerContext) -> Message:
            self._pace(context.peer())
            try:
                return kind.FromString(data)
            except (DecodeError, UnicodeDecodeError):
                raise BadInputError(
                    f"The request is not a {method.input_type.full_name}."
                ) from None

        def unary(data: bytes, context: grpc.ServicerContext) -> bytes:
            with self._admitted(context):
                return bytes(answer(read(data, context), context).SerializeToString())

        def outward(data: bytes, context: grpc.ServicerContext) -> Iterator[bytes]:
            with self._admitted(context):
                self._count_stream(context)
                yield from answer(read(data, context), context)

        def inward(stream: Iterator[bytes], context: grpc.ServicerContext) -> bytes:
            with self._admitted(context):
                self._count_stream(context)
                requests = (read(data, context) for data in stream)
                return bytes(answer(requests, context).SerializeToString())

        if method.server_streaming:
            return grpc.unary_stream_rpc_method_handler(outward)
        if method.client_streaming:
            return grpc.stream_unary_rpc_method_handler(inward)
        return grpc.unary_unary_rpc_method_handler(unary)

    @contextmanager
    def _admitted(self, context: grpc.ServicerContext) -> Iterator[None]:
        try:
            self._check_token(context)
            yield
        except BadInputError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
        except RefusedError as error:
            context.abort(error.code, str(error))

    def _check_token(self, context: grpc.ServicerContext) -> None:
        if self._authorization is None:
            return
        given = next(
            (value for key, value in context.invocation_metadata() if key == TOKEN_KEY), ""
        )
        if not hmac.compare_digest(
            str(given).encode(errors="replace"), self._authorization.encode()
        ):
            raise RefusedError(
                grpc.StatusCode.UNAUTHENTICATED,
                f"Send the invitation's token as the metadata '{TOKEN_KEY}: Bearer TOKEN'.",
            )

    def _count_stream(self, context: grpc.ServicerContext) -> None:
        if not self._streams.acquire(blocking=False):
            raise RefusedError(
                grpc.StatusCode.RESOURCE_EXHAUSTED, f"{MAX_STREAMS} streams are open. Close one."
            )
        if not context.add_callback(self._streams.release):  # The call is over already.
            self._streams.release()

    def _pace(self, peer: str) -> None:
        """Waits, so that a caller who is too quick loses nothing and crowds nobody out."""
        with self._lock:
            now = time.monotonic()
            if len(self._paid_until) > 2 * MAX_CONNECTIONS:
                self._paid_until = {who: t for who, t in self._paid_until.items() if t > now}
            self._paid_until[peer] = due = max(self._paid_until.get(peer, now), now) + 1 / MAX_RATE
        if (wait := due - now - BURST_SECONDS) > 0:
            time.sleep(wait)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
