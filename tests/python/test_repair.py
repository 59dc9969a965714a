import datetime as dt
import random
from decimal import Decimal

import pyarrow as pa
import pytest

import zebra_table as zt

ROWS = 30_000


def shard(number):
    rng = random.Random(number)
    keys = range(number * ROWS, (number + 1) * ROWS)
    noise = [rng.getrandbits(60) for _ in keys]
    return pa.table({"k": keys, "noise": noise, "log": [[value] for value in noise]})


@pytest.fixture
def files(path):
    """Writes three parts. Gives, for the groups `noise` and `log`, the file of the part p1."""
    writer = zt.Writer(path, shard(0).schema, "[noise]; [log]", sort="k")
    for number in (1, 0, 2):
        with writer.get_inserter(f"p{number}") as inserter:
            inserter.insert(shard(number))
        if number == 1:
            found = [next(path.glob(f"group-{group}/*")) for group in (0, 1)]
    with writer.create_meta_block("notes") as block:
        block.write(b"kept")
    writer.close()
    return found


def flip(file, *shares):
    content = bytearray(file.read_bytes())
    for share in shares:
        content[int(share * len(content))] ^= 1
    file.write_bytes(content)


def without(*runs):
    whole = pa.concat_tables(map(shard, range(3)))
    lost = {ROWS + row for first, last in runs for row in range(first, last + 1)}
    return whole.filter([row not in lost for row in range(3 * ROWS)])


def test_a_sound_table(path, files, tmp_path):
    seen = []
    found = zt.verify(path, progress=lambda *counts: seen.append(counts))
    assert found == {"status": "ok", "problems": [], "skipped": []}
    assert seen[-1] == (3 * ROWS, 3 * ROWS)
    assert zt.salvage(path, tmp_path / "new")["losses"] == []
    assert pa.table(zt.open(tmp_path / "new")) == without()


def test_damaged_pages_are_placed_and_only_their_rows_are_lost(path, files, tmp_path):
    flip(files[0], 0.01, 0.5, 0.6)
    runs = [(0, 4095), (12288, 16383), (16384, 20479)]
    found = zt.verify(path)
    assert found["status"] == "damaged"
    assert [(p["part"], p["file"], p["column"], p["rows"]) for p in found["problems"]] == [
        ("p1", str(files[0]), "noise", run) for run in runs
    ]
    result = zt.salvage(path, tmp_path / "new")
    assert (result["rows_lost"], result["damaged_parts"]) == (3 * 4096, ["p1"])
    new = zt.open(tmp_path / "new")
    assert pa.table(new) == without(*runs)
    assert (new.sort_info, new.meta_block("notes").read()) == (zt.open(path).sort_info, b"kept")
    assert new.info()["losses"] == result["losses"]
    assert result["losses"][1] == f"rows 12288 to 20479 of part 'p1' of {path} were lost"

    zt.open([tmp_path / "new"] * 2).merge(tmp_path / "merged")
    zt.salvage(tmp_path / "merged", tmp_path / "again")
    assert zt.open(tmp_path / "again").info()["losses"] == result["losses"] * 2


def test_damaged_items_and_meta_blocks(path, files, tmp_path):
    flip(files[1], 0.5)
    flip(next(path.glob("meta/*")), 0.5)
    found = zt.verify(path)
    assert [(p["column"], p["rows"]) for p in found["problems"]] == [
        ("log[]", (0, ROWS - 1)),
        (None, None),
    ]
    assert "nested column 'log'" in found["skipped"][0]
    result = zt.salvage(path, tmp_path / "new")
    assert pa.table(zt.open(tmp_path / "new")) == without((12288, 16383))
    assert "meta block 'notes'" in result["losses"][1]


def test_a_lost_shard_is_run_again(path, files, tmp_path):
    files[1].unlink()
    assert zt.salvage(path, tmp_path / "rest")["rows_kept"] == 2 * ROWS
    new = tmp_path / "new"
    assert zt.salvage(path, new, leave_open=True)["damaged_parts"] == ["p1"]
    assert zt.verify(new)["status"] == "open"
    with pytest.raises(zt.InvalidState, match="missing: 'p1'"):
        zt.close(new)
    with zt.Writer(new).get_inserter("p1") as inserter:
        inserter.insert(shard(1))
    zt.close(new)
    assert pa.table(zt.open(new)) == without()


def test_what_is_no_closed_table(path, tmp_path):
    assert zt.verify(path)["status"] == zt.verify(tmp_path)["status"] == "unreadable"
    zt.write(path, pa.table({"a": [1]}))
    with pytest.raises(zt.InvalidArgument, match="being read"):
        zt.salvage(path, path)
    (path / "state/0").unlink()
    assert zt.verify(path)["status"] == "open"


def test_ranges_and_nulls(path):
    data = {
        "int": [-5, None, 7],
        "unsigned": pa.array([2**64 - 1, 3, 4], pa.uint64()),
        "float": pa.array([-0.5, 2.25, None], pa.float32()),
        "decimal": [Decimal("-1.50"), Decimal("20.00"), None],
        "huge": [Decimal(10**30), Decimal(1), None],
        "flag": [True, False, None],
        "day": [dt.date(2024, 2, 29), dt.date(1969, 1, 1), None],
        "text": ["id/a", "id/zzzzzzzéz", None],
        "none": pa.array([None] * 3, pa.int8()),
        "pos": [{"x": 1, "y": [2, None, 9]}, None, {"x": None, "y": None}],
    }
    zt.write(path, pa.table(data), storage="[pos.x] AS x")

    def figures(column):
        return column["min"], column["max"], column["null_count"]

    info = zt.open(path).info()
    assert [figures(column) for column in info["columns"]] == [
        ("-5", "7", 1),
        ("3", str(2**64 - 1), 0),
        ("-0.5", "2.25", 1),
        ("-1.50", "20.00", 1),
        ("1", None, 1),
        ("false", "true", 1),
        ("1969-01-01", "2024-02-29", 1),
        ("id/a", "id/zzzzzzz…", 1),
        (None, None, 3),
        (None, None, 1),
    ]
    x, y = info["columns"][-1]["children"]
    assert [figures(x), figures(y), figures(y["children"][0])] == [
        ("1", "1", 2),
        (None, None, 2),
        ("2", "9", 1),
    ]
    assert info["groups"][0]["columns"] == ["pos.x"]

    zt.drop_group(path, "x")
    info = zt.open([path, path]).info()
    assert figures(info["columns"][-1]["children"][0]) == (None, None, 6)
    assert (info["groups"][0]["dropped"], info["groups"][0]["bytes"]) == (True, 0)
    assert info["bytes"] == 2 * sum(file.stat().st_size for file in path.glob("group-*/*"))
