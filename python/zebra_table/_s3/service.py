"""The process that makes the S3 requests of another, and of that one's forks.

obstore hangs in a forked child, and a library thread that called it would need the GIL, which an
Arrow consumer may hold while it waits for that thread. In a process of its own it can do neither.

A call arrives on the control socket as one byte, the verb, with a new socket for the rest. There a
*frame* is a u64 size and as many bytes. The caller sends two, the URL and a body. The answer is a
u64 and, if that says so, frames. The service ends when the last copy of the control socket closes.
"""

from __future__ import annotations

import contextlib
import enum
import functools
import io
import json
import os
import re
import resource
import socket
import struct
import sys
import threading
from typing import Any

from .bucket import REFUSALS, Bucket

NUMBER = struct.Struct("=Q")
SECRET_NAME = re.compile("key|secret|token|password", re.IGNORECASE)


class Answer(enum.IntEnum):
    NO = 0
    YES = 1
    FAILED = 2  # A message follows these two.
    REFUSED = 3


class Call(io.RawIOBase):
    """One connection. Read as a file, it gives the frames of an upload up to the empty one."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._left_in_frame = 0
        self._upload_ended = False

    def receive(self) -> bytes:
        return self._receive_bytes(self._receive_number())

    def answer(self, answer: Answer) -> None:
        self._connection.sendall(NUMBER.pack(answer))

    def send(self, *pieces: bytes | memoryview) -> None:
        self._connection.sendall(NUMBER.pack(sum(map(len, pieces))))
        for piece in pieces:
            self._connection.sendall(piece)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._left_in_frame and not self._upload_ended:
            self._left_in_frame = self._receive_number()
            self._upload_ended = not self._left_in_frame
        size = min(len(buffer), self._left_in_frame)
        if size and self._connection.recv_into(buffer, size, socket.MSG_WAITALL) < size:
            raise ConnectionAbortedError
        self._left_in_frame -= size
        return size

    def _receive_number(self) -> int:
        return int(NUMBER.unpack(self._receive_bytes(NUMBER.size))[0])

    def _receive_bytes(self, size: int) -> bytes:
        received = self._connection.recv(size, socket.MSG_WAITALL)
        if len(received) < size:
            raise ConnectionAbortedError
        return received


def open_(call: Call, bucket: Bucket, key: str, _: bytes) -> None:
    found = bucket.open(key) if key else None
    call.answer(Answer(found is not None))
    if found is not None:
        size, tail = found
        call.send(b"%d" % size)
        call.send(tail)


def read(call: Call, bucket: Bucket, key: str, ranges: bytes) -> None:
    pieces = bucket.read(key, struct.iter_unpack("=QQ", ranges))
    call.answer(Answer.YES)
    call.send(*pieces)


def create(call: Call, bucket: Bucket, key: str, _: bytes) -> None:
    bucket.require_conditions(key)  # Now, and not after all the data has been sent.
    call.answer(Answer.YES)
    content = io.BufferedReader(call)
    bucket.upload(key, content)
    call.answer(Answer.YES)


def publish(call: Call, bucket: Bucket, key: str, content: bytes) -> None:
    call.answer(Answer(bucket.publish(key, content)))


def list_(call: Call, bucket: Bucket, key: str, _: bytes) -> None:
    names = bucket.names(key)
    call.answer(Answer(bool(names)))
    call.send("\0".join(names).encode())


def remove(call: Call, bucket: Bucket, key: str, _: bytes) -> None:
    bucket.remove(key)
    call.answer(Answer.YES)


# In the order of S3Verb in s3_call.h.
VERBS = [
    (open_, "open"),
    (read, "read"),
    (create, "write"),
    (publish, "write"),
    (list_, "list"),
    (remove, "delete"),
]


class Service:
    def __init__(self, options: dict[str, str]) -> None:
        self._bucket = functools.cache(lambda name: Bucket(name, options))
        settings = options | {k: v for k, v in os.environ.items() if k.startswith("AWS_")}
        self._secrets = [v for name, v in settings.items() if v and SECRET_NAME.search(name)]

    def serve(self, verb: int, connection: socket.socket) -> None:
        # A caller that has lost interest hangs up.
        with connection, contextlib.suppress(ConnectionError):
            call = Call(connection)
            url, body = call.receive().decode(), call.receive()
            bucket, _, key = url.partition("://")[2].partition("/")
            run, doing = VERBS[verb]
            try:
                run(call, self._bucket(bucket), key.removesuffix("/"), body)
            except Exception as error:
                refused = isinstance(error, REFUSALS)
                call.answer(Answer.REFUSED if refused else Answer.FAILED)
                call.send(f"cannot {doing} {url}: {self._describe(error)}".encode())

    def _describe(self, error: Exception) -> str:
        text = str(error).partition("\n\nDebug source:")[0]
        # The rest of a server's reply may quote the request, with its credentials.
        if reply := re.search("<Code>(.*?)</Code>(?:\\s*<Message>(.*?)</Message>)?", text):
            text = ": ".join(filter(None, reply.groups()))
        text = re.sub(r"//[^/\s]*@", "//", text)
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", text)
        return "".join(c if c.isprintable() else " " for c in text[:1000])


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    control.setblocking(True)
    service = Service(json.load(sys.stdin))
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # The caller learns that the start went well, and is left no child or pipe to wait for.
    if os.fork():
        os._exit(0)
    os.dup2(sys.stdout.fileno(), sys.stderr.fileno())
    os.chdir("/")
    while (message := socket.recv_fds(control, 1, 1))[0]:
        for descriptor in message[1]:
            arguments = (message[0][0], socket.socket(fileno=descriptor))
            threading.Thread(target=service.serve, args=arguments).start()


if __name__ == "__main__":
    main()
