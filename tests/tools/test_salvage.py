import ctypes
import json
import struct
from pathlib import Path


def test_from_damage_to_a_whole_table(zebra):
    zebra.run("create", "t", "--schema", "id:long, pos:record(x:int)")
    zebra.run("insert", "t", "-", "--name", "a", stdin=b"id,pos\n1,\n")
    (damaged,) = Path("t/group-0").iterdir()
    zebra.run("insert", "t", "-", "--name", "b", stdin=b"id,pos\n2,\n3,\n")
    zebra.run("close", "t")
    zebra.run("salvage", "t", "copy")
    damaged.write_bytes(damaged.read_bytes()[:-1])

    assert zebra.run("verify", "t", "copy", code=1) == b"t: damaged\ncopy: ok\n"
    assert "part 'a'" in zebra.stderr and "not checked" in zebra.stderr
    (problem,) = json.loads(zebra.run("verify", "t", "--json", code=1))["problems"]
    assert [problem[key] for key in ("part", "file", "column", "rows")] == [
        "a",
        str(damaged),
        None,
        [0, 0],
    ]

    zebra.run("salvage", "t", "rest", code=1)
    assert [row["id"] for row in zebra.rows("rest")] == [2, 3]
    assert zebra.info("rest")["losses"] == ["rows 0 to 0 of part 'a' of t were lost"]
    assert b"salvaged: rows 0 to 0" in zebra.run("info", "rest")
    assert b"\n  x " in zebra.run("info", "rest")

    zebra.run("salvage", "t", "new", "--leave-open", code=1)
    assert b"missing: a\n" in zebra.run("info", "new")
    zebra.run("insert", "new", "-", "--name", "a", stdin=b"id,pos\n1,\n")
    zebra.run("close", "new")
    assert zebra.rows("new") == zebra.rows("copy")


def xxh3(data, seed):
    function = ctypes.CDLL("libxxhash.so.0").XXH3_64bits_withSeed
    function.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64]
    function.restype = ctypes.c_uint64
    return function(bytes(data), len(data), seed)


def test_a_newer_format_is_not_taken_for_damage(zebra):
    zebra.load("a\n1\n")
    (manifest,) = Path("t/state").iterdir()
    frame = bytearray(manifest.read_bytes())
    frame[4] += 1
    manifest.write_bytes(frame)
    assert json.loads(zebra.run("verify", "t", "--json", code=1))["status"] == "damaged"

    low, high = struct.unpack_from("<QQ", frame, 16)
    seed = (low ^ high) + xxh3(f"state/{manifest.name}".encode(), 0)
    struct.pack_into("<Q", frame, 80, xxh3(frame[:80], seed))
    manifest.write_bytes(frame)
    found = json.loads(zebra.run("verify", "t", "--json", code=3))
    assert found["status"] == "unsupported"
    assert "format version" in found["problems"][0]["message"]
    zebra.fail(3, "salvage", "t", "new")


def test_a_lost_file_of_many_rows_is_one_loss(zebra):
    zebra.run("create", "t", "--schema", "a:int")
    zebra.run("insert", "t", "-", "--name", "a", stdin=b"a\n" + b"1\n" * 2_200_000)
    (lost,) = Path("t/group-0").iterdir()
    zebra.run("insert", "t", "-", "--name", "b", stdin=b"a\n2\n")
    zebra.run("close", "t")
    lost.unlink()
    zebra.run("salvage", "t", "rest", code=1)
    assert zebra.info("rest")["losses"] == ["rows 0 to 2199999 of part 'a' of t were lost"]
    assert zebra.rows("rest") == [{"a": 2}]
