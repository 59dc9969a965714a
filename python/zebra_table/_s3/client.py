"""Checks ``s3://`` URLs, and starts the services (service.py) that reach them."""

from __future__ import annotations

import importlib.util
import json
import os
import re
import select
import socket
import subprocess
import sys
from collections.abc import Mapping

from .._errors import InvalidArgument, IoError

MOST_SERVICES = 8

# The control sockets, by their settings. The one that was used last is last.
_services: dict[str, socket.socket] = {}


def checked(url: str) -> str:
    """Its messages quote no part of a URL that could hold a secret."""
    if not url.partition(":")[2].startswith("//"):
        raise InvalidArgument("an S3 URL starts with s3://; pass it as a str, as pathlib drops a /")
    bucket, _, key = url.partition("://")[2].partition("/")
    if not re.fullmatch(r"[\w.-]+", bucket, re.ASCII) or re.search(r"\?.*=", key):
        raise InvalidArgument(
            "an S3 URL is s3://bucket/key; endpoint and credentials go in storage_options"
        )
    steps = key.rstrip("/").split("/") if key else []
    if not key.isprintable() or {"", ".", ".."} & set(steps):
        raise InvalidArgument(f"{url!r} has a control character, or a step that is empty, . or ..")
    return url


def service(storage_options: Mapping[str, object] | None) -> socket.socket:
    """The control socket of a service with these options and the present AWS_ variables."""
    options = {
        name.lower().removeprefix("aws_"): str(value).lower()
        if isinstance(value, bool)
        else str(value)
        for name, value in (storage_options or {}).items()
        if value is not None
    }
    variables = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
    settings = json.dumps([options, variables], sort_keys=True)
    control = _services.pop(settings, None)
    if control is None or _has_ended(control):
        control = _start(options)
    _services[settings] = control
    for stale in list(_services)[:-MOST_SERVICES]:
        _services.pop(stale, None)
    return control


def _has_ended(control: socket.socket) -> bool:
    poller = select.poll()
    poller.register(control, select.POLLHUP)
    return bool(poller.poll(0))


def _start(options: dict[str, str]) -> socket.socket:
    if importlib.util.find_spec("obstore") is None:
        raise InvalidArgument("a table at an S3 URL needs obstore: pip install obstore")
    control, far_end = socket.socketpair()
    control.setblocking(True)  # Whatever the program's default time-out is.
    with far_end:
        started = subprocess.run(
            [sys.executable, "-P", "-m", "zebra_table._s3.service", str(far_end.fileno())],
            input=json.dumps(options),  # Anyone can see a command line.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            pass_fds=[far_end.fileno()],
            start_new_session=True,  # Ctrl-C is for the program, which then cleans up through it.
        )
    if started.returncode != 0:
        raise IoError(f"cannot start the process that makes S3 requests: {started.stderr}")
    return control
