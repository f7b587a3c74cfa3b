"""A synchronous protocol client. It has no thread: it reads, and answers pings, only while a test asks it to."""

import contextlib
import json
import socket
import ssl
import time
from collections.abc import Callable, Mapping
from typing import Any

import websockets.client
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from .schema import validate
from .system import TIMEOUT

Message = dict[str, Any]

# The class without I/O was renamed in websockets 11.
_Protocol = getattr(websockets.client, "ClientProtocol", None) or getattr(websockets.client, "ClientConnection")


class Closed(ConnectionError):
    """The connection has ended; `code` is None if no close frame came."""

    def __init__(self, code: int | None):
        super().__init__(f"the connection was closed, with code {code}")
        self.code = code


class Refused(ConnectionError):
    """The upgrade got an HTTP status other than 101."""

    def __init__(self, status: int, headers: Mapping[str, str]):
        super().__init__(f"the upgrade was refused with HTTP {status}")
        self.status = status
        self.headers = headers


def _matches(message: Message, fields: Message) -> bool:
    return all(name in message and message[name] == value for name, value in fields.items())


class Client:
    """Each message is checked against the schema, kept in `log`, and held in `unread` until a test takes it."""

    def __init__(self, url: str, *, headers: Mapping[str, str] | None = None, ssl_context: ssl.SSLContext | None = None,
                 source: str | None = None, receive_buffer: int | None = None, check_schema: bool = True):
        """`source` is another loopback address to connect from, such as 127.0.0.2."""
        self.url = url
        self.log: list[Message] = []
        self.unread: list[Message] = []
        self.pings = 0
        self.welcome: Message = {}
        self._check_schema = check_schema
        self._requests = 0
        self._fragments = b""
        self._ended = False
        self._response: Any = None

        uri = parse_uri(url)
        self._protocol = _Protocol(uri, max_size=None)
        self.socket = socket.socket(socket.AF_INET6 if ":" in uri.host else socket.AF_INET)
        try:
            self.socket.settimeout(TIMEOUT)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if receive_buffer:
                self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
            if source:
                self.socket.bind((source, 0))
            self.socket.connect((uri.host, uri.port))
            if uri.secure:
                context = ssl_context or ssl.create_default_context()
                self.socket = context.wrap_socket(self.socket, server_hostname=uri.host)
            self._upgrade(headers or {})
        except BaseException:
            self.socket.close()
            raise

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self.drop()

    @property
    def token(self) -> str:
        return self.welcome["token"]

    @property
    def player_id(self) -> str:
        return self.welcome["player"]["id"]

    def send(self, type: str, **fields: Any) -> None:
        self.send_raw(json.dumps({"type": type, **fields}))

    def send_raw(self, *payloads: str | bytes) -> None:
        """One write, with a text frame for each str and a binary frame for each bytes."""
        self.send_frames(*(Frame(Opcode.TEXT, payload.encode()) if isinstance(payload, str)
                           else Frame(Opcode.BINARY, payload) for payload in payloads))

    def send_frames(self, *frames: Frame) -> None:
        self.socket.settimeout(TIMEOUT)
        self.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))

    def request(self, type: str, **fields: Any) -> Message:
        """Sends a request with an id and takes its reply, which may be an error. Other messages stay unread."""
        self._requests += 1
        request_id = fields.setdefault("id", f"request-{self._requests}")
        self.send(type, **fields)
        reply = self.take(id=request_id)
        if reply["type"] == "welcome":
            self.welcome = reply
        return reply

    def ask(self, type: str, **fields: Any) -> Message:
        """A request that must succeed."""
        reply = self.request(type, **fields)
        assert reply["type"] != "error", f"{type} {fields} got {reply}"
        return reply

    def refused(self, code: str, type: str, **fields: Any) -> Message:
        """A request that must get this error."""
        reply = self.request(type, **fields)
        assert reply.get("code") == code, f"{type} {fields} got {reply}, not {code}"
        return reply

    def receive(self, timeout: float = TIMEOUT) -> Message:
        """The next message. Raises Closed or TimeoutError if none comes."""
        self._read_until(lambda: self.unread, "a message", timeout)
        return self.unread.pop(0)

    def expect(self, type: str, **fields: Any) -> Message:
        """The next message, which must have this type and these values."""
        message = self.receive()
        assert _matches(message, {"type": type, **fields}), f"expected {type} {fields}, got {message}"
        return message

    def until(self, type: str, **fields: Any) -> Message:
        """The first message with this type and these values. Those before it are dropped."""
        while not _matches(message := self.receive(), {"type": type, **fields}):
            pass
        return message

    def take(self, **fields: Any) -> Message:
        """The first message with these values. Those before it stay unread."""
        self._read_until(lambda: any(_matches(message, fields) for message in self.unread), str(fields), TIMEOUT)
        return self.unread.pop(next(i for i, message in enumerate(self.unread) if _matches(message, fields)))

    def assert_quiet(self, seconds: float = 0) -> None:
        """Nothing is unread, or comes within that time or before the reply to one more request."""
        with contextlib.suppress(TimeoutError):
            self._read_until(lambda: self.unread, "silence", seconds)
        self.request("list")
        assert not self.unread, f"unexpected: {self.unread}"

    def wait_closed(self, timeout: float = TIMEOUT) -> int | None:
        """Reads to the end, and returns the server's close code, or None if it sent none."""
        self._read_until(lambda: self._ended, "the connection's end", timeout)
        self.socket.close()
        return self._close_code()

    def close(self) -> None:
        """Leaves with the closing handshake."""
        if not self._ended:
            self._protocol.send_close(1000)
            self._flush()
        self.wait_closed()

    def drop(self) -> None:
        """Leaves as a killed process does."""
        self._ended = True
        self.socket.close()

    def _upgrade(self, headers: Mapping[str, str]) -> None:
        request = self._protocol.connect()
        for name, value in headers.items():
            if name in request.headers:
                del request.headers[name]
            request.headers[name] = value
        self._protocol.send_request(request)
        self._flush()
        self._read_until(lambda: self._response, "the upgrade", TIMEOUT)
        if self._response.status_code != 101:
            raise Refused(self._response.status_code, self._response.headers)
        assert self._protocol.handshake_exc is None, self._protocol.handshake_exc

    def _close_code(self) -> int | None:
        return self._protocol.close_rcvd.code if self._protocol.close_rcvd else None

    def _flush(self) -> None:
        # A failed write shows itself at the next read, after whatever the server sent first.
        with contextlib.suppress(OSError):
            if data := b"".join(self._protocol.data_to_send()):
                self.socket.sendall(data)

    def _read_until(self, done: Callable[[], object], what: str, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while not done():
            if self._ended:
                raise Closed(self._close_code())
            self.socket.settimeout(max(deadline - time.monotonic(), 0.001))
            try:
                data = self.socket.recv(1 << 16)
            except TimeoutError:
                raise TimeoutError(f"waited {timeout} s for {what}; the last messages: {self.log[-5:]}") from None
            except (ConnectionError, ssl.SSLEOFError):
                data = b""
            if data:
                self._protocol.receive_data(data)
                self._flush()
            self._ended = not data or self._protocol.close_rcvd is not None
            for event in self._protocol.events_received():
                self._handle(event)

    def _handle(self, event: Any) -> None:
        if not isinstance(event, Frame):
            self._response = event
            return
        assert event.opcode != Opcode.BINARY, "the server must send text frames"
        self.pings += event.opcode == Opcode.PING
        if event.opcode not in (Opcode.TEXT, Opcode.CONT):
            return
        self._fragments += event.data
        if event.fin:
            message = json.loads(self._fragments.decode())
            self._fragments = b""
            if self._check_schema:
                validate(message)
            self.log.append(message)
            self.unread.append(message)
