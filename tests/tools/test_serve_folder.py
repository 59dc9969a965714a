"""Which tables `zebra serve` finds, and what it keeps out of reach."""

import random
import shutil
from pathlib import Path

import pyarrow as pa
import pytest

import zebra_table as zt
from serving import IOError, eventually, serving


def write(path, value):
    zt.write(path, pa.table({"k": ["key"], "v": [value], "w": ["w"]}), "[k, v] AS d; [w] AS e", "k")


@pytest.fixture
def connection(zebra):
    write("served/t", "old")
    write("secret/t", "secret")
    with serving(zebra, "served") as server:
        yield server.connect()


def value(connection, table):
    return connection.table(table).row("key")[b"d:v"].decode()


def test_nothing_outside_the_folder_is_reached(connection):
    secret = Path("secret").absolute()
    Path("served/link").symlink_to(secret / "t")
    Path("served/space").symlink_to("../secret")
    Path("served/loop").symlink_to("loop")
    write("served-too/t", "secret")
    Path("served/sibling").symlink_to("../served-too/t")
    write("served/.hidden", "secret")
    write("served/a/b/deep", "secret")
    Path("served/hollow").mkdir()
    for folder in (secret / "t").iterdir():
        Path("served/hollow", folder.name).symlink_to(folder)
    assert connection.tables() == [b"t"]
    for name in [
        *["../secret/t", "..:secret", "..:../secret/t", f"{secret}/t", f"{secret}:t", "t/", ".:t"],
        *["link", "space:t", "loop", "sibling", "hollow", ".hidden", "a:b/deep", "a:b:deep", "a"],
        *["", ":", ":t", "t:", ".", "..", "t\0", "*", "?", "[t]", "*:t", "s3://b/t", "t" * 5000],
    ]:
        with pytest.raises(IOError, match="no table") as refusal:
            connection.table(name).row("key")
        assert name.startswith("/") or bytes(Path.cwd()) not in refusal.value.message


def test_a_dropped_table_frees_its_space_without_another_call(zebra):
    write("served/t", "old")
    with serving(zebra, "served") as server:
        assert value(server.connect(), "t") == "old"
        assert any(".data" in name for name in server.open_files())
        zt.drop("served/t")
        eventually(lambda: not any(".data" in name for name in server.open_files()))


def test_a_data_file_that_is_a_link_to_the_outside_is_missing(connection):
    for file in Path("served/t").glob("*/*.data"):
        file.symlink_to(file.rename(f"secret/{file.parent.name}").absolute())
    assert zt.open("served/t").verify() == []
    with pytest.raises(IOError, match=r"\.data.*missing"):
        list(connection.table("t").scan())


def test_a_name_with_glob_characters_is_only_itself(connection):
    write("served/[t]*", "starred")
    assert connection.tables() == [b"[t]*", b"t"]
    assert value(connection, "[t]*") == "starred"


def test_a_table_is_served_once_it_is_closed(connection):
    writer = zt.Writer("served/ns/new", "k:string, v:string", "[k, v] AS d", "k")
    with writer.get_inserter("only") as inserter:
        inserter.insert(("key", "new"))
    assert connection.tables() == [b"t"]
    with pytest.raises(IOError, match="not closed"):
        value(connection, "ns:new")
    writer.close()
    assert connection.tables() == [b"ns:new", b"t"]
    assert value(connection, "ns:new") == "new"


def test_a_replaced_table_is_picked_up(connection):
    assert value(connection, "t") == "old"
    for turn in map(str, range(5)):
        zt.drop("served/t")
        write("served/t", turn)
        assert value(connection, "t") == turn
    Path("served/t").rename("served/before")
    write("staging", "renamed")
    Path("staging").rename("served/t")
    assert (value(connection, "t"), value(connection, "before")) == ("renamed", "4")
    write("staging", "copied over")
    shutil.copytree("staging", "served/t", dirs_exist_ok=True)
    assert value(connection, "t") == "copied over"
    zt.drop_group("served/t", "e")
    assert connection.table("t").row("key") == {b"d:v": b"copied over"}
    zt.drop("served/t")
    with pytest.raises(IOError, match="no table"):
        value(connection, "t")


def test_a_scan_goes_on_in_its_table_when_a_link_is_pointed_at_another(connection):
    write("served/.next", "next")
    Path("served/current").symlink_to("t")
    scanner = connection.client.scannerOpen("current", "", [], {})
    Path("served/current").unlink()
    Path("served/current").symlink_to(".next")
    assert value(connection, "current") == "next"
    assert connection.client.scannerGet(scanner)[0].columns[b"d:v"].value == b"old"


def test_more_tables_than_are_kept_open(connection):
    for number in range(70):
        shutil.copytree("served/t", f"served/{number}")
    assert {value(connection, str(number % 70)) for number in range(140)} == {"old"}


def test_a_damaged_page_fails_the_scan_for_good(connection):
    zt.write("served/big", pa.table({"n": random.Random(0).sample(range(10**9), 60_000)}))
    (file,) = Path("served/big").glob("*/*.data")
    with file.open("r+b") as damaged:
        damaged.seek(file.stat().st_size // 2)
        damaged.write(b"damage")
    scanner = connection.client.scannerOpen("big", "", [], {})
    for _ in range(3):
        with pytest.raises(IOError, match=file.name):
            connection.client.scannerGetList(scanner, 100_000)


def test_a_damaged_manifest_is_listed_and_named(connection):
    max(Path("served/t/state").iterdir()).write_bytes(b"damage")
    assert connection.tables() == [b"t"]
    with pytest.raises(IOError, match="t/state/"):
        value(connection, "t")


def test_bad_arguments(zebra):
    write("served/t", "v")
    assert "no folder" in zebra.fail(1, "serve", "absent", "--port", 0)
    assert "the folder that holds it" in zebra.fail(2, "serve", "served/t", "--port", 0)
    assert "65535" in zebra.fail(2, "serve", "served", "--port", 65536)
    assert "--host" in zebra.fail(2, "serve", "served", "--port", 0, "--host", "")
    with serving(zebra, "served") as server:
        assert "cannot listen" in zebra.fail(3, "serve", "served", "--port", server.port)
