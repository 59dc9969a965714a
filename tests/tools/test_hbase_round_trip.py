"""CSV into a table with a row key and families, and out again as rows and as cells."""

import json
from pathlib import Path

USERS = "user,name,age,photo\nu2,Bo,,\\xFF\\x00\nu1,Zoë,36,\n"
FAMILIES = ("--storage", "[name, age] AS info; [photo] AS media")


def cells(zebra, *flags):
    lines = zebra.run("scan", "t", "--format", "jsonl", *flags).splitlines()
    return [
        (c["row"], f"{c['family']}:{c['qualifier']}", c["value"]) for c in map(json.loads, lines)
    ]


def test_a_column_is_the_row_key(zebra):
    schema = ("--schema", "user:string, name:string, age:int, photo")
    zebra.load(USERS, *schema, *FAMILIES, "--sort", "user")
    assert zebra.types() == ["string", "string", "int", "bytes"]
    assert cells(zebra) == [
        ("u1", "info:age", r"\x00\x00\x00$"),
        ("u1", "info:name", r"Zo\xC3\xAB"),
        ("u2", "info:name", "Bo"),
        ("u2", "media:photo", r"\xFF\x00"),
    ]
    assert cells(zebra, "--columns", "media") == [("u2", "media:photo", r"\xFF\x00")]
    exported = zebra.run("export", "t").decode()
    assert exported == "user,name,age,photo\nu1,Zoë,36,\nu2,Bo,,\\xFF\\x00\n"
    before = cells(zebra)
    zebra.load(exported, *schema, *FAMILIES, "--sort", "user")
    assert cells(zebra) == before


def test_the_row_id_is_the_key_and_is_exported_only_when_asked_for(zebra):
    zebra.load(USERS, "--schema", "user, name, age, photo", *FAMILIES)
    assert zebra.types() == ["bytes"] * 4
    assert cells(zebra, "--columns", "info:age") == [(r"\x00" * 7 + r"\x01", "info:age", "36")]
    assert r"\x00" * 8 in zebra.run("scan", "t").decode()
    plain = zebra.run("export", "t").decode()
    assert plain == USERS.replace("ë", r"\xC3\xAB")
    with_ids = zebra.run("export", "t", "--row-id").decode().splitlines()
    assert with_ids == [
        f"{n},{line}" for n, line in zip(["row_id", 0, 1], plain.split(), strict=True)
    ]
    before = cells(zebra)
    zebra.load(plain, "--schema", "user, name, age, photo", *FAMILIES)
    assert cells(zebra) == before


def test_the_first_write_fixes_the_types(zebra):
    Path("first.csv").write_text(USERS)
    schema = zebra.run("schema", "first.csv").decode()
    zebra.run("create", "t", "--schema", schema, *FAMILIES, "--sort", "user")
    zebra.run("insert", "t", "first.csv", "--name", "first")
    later = b"age,user,photo,name\n7,u3,,007\nold,u4,,Di\n"
    message = zebra.fail(1, "insert", "t", "-", "--name", "later", stdin=later)
    assert "line 3, column 1 ('age'): 'old' is not a valid long" in message
    zebra.run("insert", "t", "-", "--name", "later", "--rejects", "bad.csv", stdin=later)
    zebra.run("close", "t")
    assert cells(zebra, "--start", "u3") == [
        ("u3", "info:age", r"\x00" * 7 + r"\x07"),
        ("u3", "info:name", "007"),
    ]
    assert "old,u4,,Di" in Path("bad.csv").read_text()
