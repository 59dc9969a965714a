import json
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
