import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BINARY = os.path.abspath(os.environ.get("ZEBRA") or shutil.which("zebra") or ROOT / "build/zebra")


class Zebra:
    """The command, run in a folder of its own."""

    binary = BINARY

    def __init__(self, folder):
        self.folder = folder
        self.stderr = ""

    def run(self, *words, stdin=b"", code=0):
        done = subprocess.run(
            [BINARY, *map(str, words)], input=stdin, capture_output=True, timeout=120
        )
        self.stderr = done.stderr.decode()
        assert done.returncode == code, self.stderr
        return done.stdout

    def fail(self, code, *words, stdin=b""):
        """What a failure prints: one line, and perhaps indented ones below it."""
        self.run(*words, stdin=stdin, code=code)
        first, *rest = self.stderr.splitlines()
        assert first.startswith("zebra: "), self.stderr
        assert all(line.startswith("  ") for line in rest), self.stderr
        return self.stderr

    def load(self, text, *flags):
        """Makes the table `t` anew, and returns its rows."""
        shutil.rmtree("t", ignore_errors=True)
        Path("in.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        self.run("import", "in.csv", "t", *flags)
        self.notes = self.stderr
        return self.rows()

    def rows(self, table="t", *flags, **options):
        lines = self.run("export", table, "--format", "jsonl", *flags).splitlines()
        return [json.loads(line, **options) for line in lines]

    def info(self, table="t"):
        return json.loads(self.run("info", table, "--json"))

    def types(self, table="t"):
        return [column["type"] for column in self.info(table)["columns"]]

    def files(self):
        return sorted(str(p.relative_to(self.folder)) for p in self.folder.rglob("*"))


@pytest.fixture
def zebra(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Zebra(tmp_path)


@pytest.fixture
def public_data():
    folder = ROOT.parent / "shared/data"
    if not folder.is_dir():
        pytest.skip(f"the public test files are not in {folder}")
    return folder
