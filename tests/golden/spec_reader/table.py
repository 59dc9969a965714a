"""A table's folder: spec/table.md."""

import re
from collections import defaultdict
from pathlib import Path

from .cursor import U64, Cursor
from .data_file import DataFile
from .frames import fingerprint, read_frame, read_meta_block
from .keys import GOLDEN, Keys
from .nesting import Layout
from .schema import read_columns


def _natural(record):
    runs = re.split(rb"(\d+)", record["name"])
    return [int(run) if run.isdigit() else run for run in runs], record["name"]


class Table:
    """Reads all of a table. Of an open one, it reads what is committed."""

    def __init__(self, path):
        self.path = Path(path)
        self.notes = defaultdict(list)  # For each file, the fields that were read from it.
        self.stripes = self.bloom_filters = 0

        names = [name for name in self._list("state") if name.isdigit()]
        state = self._frame(f"state/{max(map(int, names))}")
        assert state.kind != "Dropped"
        self.id, self.is_closed = state.table_id, state.kind == "Closed"
        summary = state.head if self.is_closed else self._frame("state/0").head
        self.contents = state.tail or {
            "parts": self._live_records("commit", "drop"),
            "merged": [],
            "meta_blocks": self._live_records("meta-commit", "meta-drop"),
        }

        self.definition = summary["definition"]
        groups, sort = self.definition["groups"], self.definition["sort"]
        self.columns = read_columns(self.definition["fields"])
        self.dropped = {n for n in range(len(groups)) if self._is_dropped(n)}
        self.layout = Layout(self.columns, groups, self.dropped)
        self.keys = sort and Keys(sort, self.columns, self.layout)

        self.rows = [row for part in self.contents["parts"] for row in self._read_part(part)]
        self.meta_blocks = dict(map(self._read_meta_block, self.contents["meta_blocks"]))
        if self.is_closed:
            assert summary["num_parts"] == len(self.contents["parts"])
            assert summary["num_rows"] == sum(part["num_rows"] for part in self.contents["parts"])

    def _list(self, folder):
        return {file.name for file in self.path.glob(f"{folder}/*") if file.suffix != ".tmp"}

    def _open(self, name):
        return Cursor((self.path / name).read_bytes(), 0, self.notes[name])

    def _frame(self, name):
        return read_frame(self._open(name), name)

    def _has_marker(self, folder, name):
        return name in self._list(folder) and self._frame(f"{folder}/{name}").kind == "Drop marker"

    def _is_dropped(self, group):
        return self._has_marker("dropped-groups", f"{self.id.hex()}.{group}")

    def _live_records(self, commits, drops):
        latest = {}
        for slot in sorted(self._list(commits), key=lambda slot: int(slot.split(".")[1])):
            record = self._frame(f"{commits}/{slot}").head
            assert slot == f"{fingerprint(record['name'], self.id).hex()}.{record['generation']}"
            latest[record["name"]] = None if self._has_marker(drops, slot) else record
        return sorted(filter(None, latest.values()), key=_natural)

    def _read_meta_block(self, record):
        attempt = bytes(record["attempt"])
        file = self._open(f"meta/{attempt.hex()}.block")
        return record["name"].decode(), read_meta_block(file, attempt, *record["sizes"])

    def _open_data_file(self, part, group):
        attempt = bytes(part["attempt"])
        low = (int.from_bytes(attempt[:8], "little") + group * GOLDEN) % U64
        file = self._open(f"group-{group}/{attempt.hex()}.data")
        assert file.left == part["sizes"][group]
        return DataFile(file, low.to_bytes(8, "little") + attempt[8:], self.layout.types[group])

    def _read_part(self, part):
        groups = sorted({*range(len(self.layout.types))} - self.dropped)
        if not groups:
            return
        files = {group: self._open_data_file(part, group) for group in groups}
        (stripe_rows,) = {tuple(file.stripe_rows) for file in files.values()}
        assert sum(stripe_rows) == part["num_rows"]
        names = [column.name for column in self.columns]
        for number, count in enumerate(stripe_rows):

            def stripe(column, number=number):
                group, position = column
                return files[group].chunk(position, number).values

            columns = [read(stripe, count) for read in self.layout.readers]
            rows = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
            self.stripes += 1
            self.bloom_filters += self.keys.check(stripe, rows) if self.keys else 0
            yield from rows
