"""Real HBase in a child process."""

import json
import os
import select
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 120  # Seconds. Some faults of HBase make a scan loop for ever.


class HBaseError(Exception):
    pass


class Judge:
    def __init__(self, folder):
        # A sanitizer's runtime is not for Java.
        env = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
        quick_start = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        self.process = subprocess.Popen(
            [ROOT / "scripts/hbase-java", *quick_start, "Judge", os.path.abspath(folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
            encoding="utf-8",
        )
        if not self.process.stdout.readline():
            raise HBaseError("HBase did not start")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def ask(self, action, **request):
        line = json.dumps({"do": action, **request}, default=lambda data: data.decode("latin-1"))
        print(line, file=self.process.stdin, flush=True)
        if not select.select([self.process.stdout], [], [], PATIENCE)[0]:
            raise TimeoutError(f"HBase does not answer {line[:2000]}")
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise HBaseError(reply["error"])
        return reply["answer"]

    def load(self, families, cells, flush=False):
        """Takes each family's VERSIONS, and (row, family, qualifier, timestamp, value) tuples."""
        self.ask("load", families=families, cells=cells, flush=flush)

    def results(self, **scan):
        """A list of such tuples for each result. With `row` it is a Get."""
        return [
            [
                tuple(f.encode("latin-1") if isinstance(f, str) else f for f in cell)
                for cell in cells
            ]
            for cells in self.ask("get" if "row" in scan else "scan", **scan)
        ]
