"""Runs `zebra serve` on a free loopback port."""

import contextlib
import re
import subprocess
import time
from pathlib import Path

import happybase

# Importing happybase makes this module.
from Hbase_thrift import IllegalArgument, IOError, TScan  # isort: skip

__all__ = ["IOError", "IllegalArgument", "Server", "TScan", "eventually", "serving"]


class Server:
    def __init__(self, process):
        self.process = process
        self.greeting = process.stderr.readline()
        self.port = int(re.search(r"port (\d+)$", self.greeting)[1])

    def connect(self, **options):
        return happybase.Connection("127.0.0.1", self.port, timeout=60_000, **options)

    def status(self, name):
        """A number from /proc, such as VmRSS in KiB."""
        return int(
            re.search(rf"{name}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]
        )

    def open_files(self):
        targets = []
        for descriptor in Path(f"/proc/{self.process.pid}/fd").iterdir():
            with contextlib.suppress(FileNotFoundError):
                targets.append(str(descriptor.readlink()))
        return targets

    def count_sockets(self):
        return sum(target.startswith("socket:") for target in self.open_files())


@contextlib.contextmanager
def serving(zebra, folder, *flags):
    words = [zebra.binary, "serve", folder, "--port", 0, *flags]
    with subprocess.Popen(map(str, words), stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
            assert process.poll() is None
        finally:
            process.terminate()
        assert process.stderr.read() == ""


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)
