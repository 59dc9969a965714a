"""Each call of an unmodified happybase."""

import struct

import pyarrow as pa
import pytest

import zebra_table as zt
from serving import IllegalArgument, IOError, serving

STORED = [
    ("ann", 30, "Ann C", None, {"": b"blank", "a:b": b"\0\xff"}),
    ("ann", 20, "Ann B", 41, None),
    ("ann", 10, "Ann A", 40, {"x": b"1"}),
    ("bob", 15, "Bob", -7, None),
    ("bud", 25, None, None, {"x": b"2"}),
    ("cy", 5, "Cy", None, None),
]
ANN = {
    b"cf:": b"blank",
    b"cf:a:b": b"\0\xff",
    b"cf:x": b"1",
    b"info:age": struct.pack(">i", 41),
    b"info:name": b"Ann C",
}
BOB = {b"info:age": struct.pack(">i", -7), b"info:name": b"Bob"}
ALL = [(b"ann", ANN), (b"bob", BOB), (b"bud", {b"cf:x": b"2"}), (b"cy", {b"info:name": b"Cy"})]


@pytest.fixture
def server(zebra):
    schema = pa.schema(zt.Schema("id:string, ts:long, name:string, age:int, cf:map(bytes)"))
    rows = pa.Table.from_pylist(
        [dict(zip(schema.names, row, strict=True)) for row in STORED], schema
    )
    hint = "[id, ts, name, age] AS info COMPRESS BY zstd VERSIONS 5; [cf] AS cf"
    zt.write("served/users", rows, hint, sort="id", version_column="ts")
    zt.write("served/logs/plain", pa.table({"line": ["first", None]}), "[line] AS d")
    with serving(zebra, "served") as running:
        yield running


@pytest.fixture
def connection(server):
    return server.connect()


@pytest.fixture
def users(connection):
    return connection.table("users")


def keys(results):
    return [key for key, _ in results]


@pytest.mark.parametrize("transport", ["buffered", "framed"])
@pytest.mark.parametrize("protocol", ["binary", "compact"])
def test_each_transport_and_protocol(server, transport, protocol):
    connection = server.connect(transport=transport, protocol=protocol)
    users = connection.table("users")
    assert list(users.scan(batch_size=3)) == ALL
    with pytest.raises(IOError, match="read-only"):
        users.put("ann", {"cf:x": b"y" * 200_000})
    assert users.rows(["nobody"] * 20_000 + ["bob"]) == [(b"bob", BOB)]


def test_tables_families_and_regions(server, connection, users):
    assert connection.tables() == [b"logs:plain", b"users"]
    assert connection.is_table_enabled("users")
    families = users.families()
    assert {name: family["max_versions"] for name, family in families.items()} == {
        b"cf": 3,
        b"info": 5,
    }
    assert (families[b"info"]["name"], families[b"info"]["compression"]) == (b"info:", b"ZSTD")
    (region,) = users.regions()
    assert (region["start_key"], region["end_key"], region["port"]) == (b"", b"", server.port)
    assert connection.table("absent").regions() == []
    assert connection.table("default:users").row("bob") == BOB


def test_row(users):
    assert users.row("ann") == ANN
    assert users.row("an") == {}
    assert users.row("ann", ["cf:", "info:name"]) == {b"cf:": b"blank", b"info:name": b"Ann C"}
    assert users.row("ann", ["cf:a:b"]) == {b"cf:a:b": b"\0\xff"}
    assert users.row("bob", ["info"]) == users.row("bob", []) == BOB
    assert users.row("bob", ["cf"]) == {}
    assert users.row("ann", timestamp=20, include_timestamp=True) == {
        b"cf:x": (b"1", 10),
        b"info:age": (struct.pack(">i", 40), 10),
        b"info:name": (b"Ann A", 10),
    }


def test_rows(users):
    assert users.rows(["cy", "nobody", "ann", "cy"]) == [ALL[3], ALL[0], ALL[3]]
    assert users.rows(["ann", "bob"], ["cf:x"]) == [(b"ann", {b"cf:x": b"1"})]
    assert keys(users.rows(["bud", "bob", "cy"], timestamp=16)) == [b"bob", b"cy"]


def test_cells(users):
    assert users.cells("ann", "info:name") == [b"Ann C", b"Ann B", b"Ann A"]
    assert users.cells("ann", "info:name", versions=2) == [b"Ann C", b"Ann B"]
    assert users.cells("ann", "info:name", 1, timestamp=30, include_timestamp=True) == [
        (b"Ann B", 20)
    ]
    assert users.cells("bob", "cf:x") == []


def test_scan(users):
    assert list(users.scan(batch_size=1)) == ALL
    assert keys(users.scan("b", "bud")) == [b"bob"]
    assert keys(users.scan(row_prefix=b"b")) == [b"bob", b"bud"]
    assert keys(users.scan("bud", "ann", reverse=True)) == [b"bud", b"bob"]
    assert list(users.scan(reverse=True)) == ALL[::-1]
    assert keys(users.scan(limit=2)) == [b"ann", b"bob"]
    assert keys(users.scan(columns=["cf"])) == [b"ann", b"bud"]
    assert list(users.scan(timestamp=10, include_timestamp=True)) == [
        (b"cy", {b"info:name": (b"Cy", 5)})
    ]
    assert [list(row.items()) for _, row in users.scan(sorted_columns=True)] == [
        sorted(row.items()) for _, row in ALL
    ]
    batches = [(key, len(row)) for key, row in users.scan(row_stop="bud", scan_batching=2)]
    assert batches == [(b"ann", 2), (b"ann", 2), (b"ann", 1), (b"bob", 2)]


def test_scan_with_a_filter(users):
    negative = b"SingleColumnValueFilter('info', 'age', >, 'binary:\x80', true, true)"
    assert list(users.scan(filter=negative)) == [(b"bob", BOB)]
    assert list(users.scan(filter="PrefixFilter('bu') AND KeyOnlyFilter()")) == [
        (b"bud", {b"cf:x": b""})
    ]


def test_scan_as_hbase_0_90(server):
    users = server.connect(compat="0.90").table("users")
    assert list(users.scan("bob")) == ALL[1:]
    assert list(users.scan("bob", "cy")) == ALL[1:3]
    assert keys(users.scan(timestamp=15)) == [b"ann", b"cy"]
    assert keys(users.scan(row_stop="c", timestamp=15, columns=["info"])) == [b"ann"]


def test_the_calls_that_only_other_clients_make(connection):
    client = connection.client
    assert [cell.value for cell in client.get("users", "ann", "info:name", {})] == [b"Ann C"]
    assert [len(row.columns) for row in client.getRow("users", "ann", {})] == [5]
    assert [len(row.columns) for row in client.getRowTs("users", "ann", 11, {})] == [3]
    assert [row.row for row in client.getRows("users", ["cy", "bob"], {"a": "b"})] == [
        b"cy",
        b"bob",
    ]
    assert [row.row for row in client.getRowsTs("users", ["cy", "bob"], 6, {})] == [b"cy"]
    scanner = client.scannerOpenWithPrefix("users", "b", [], {})
    assert [[row.row for row in client.scannerGet(scanner)] for _ in range(4)] == [
        [b"bob"],
        [b"bud"],
        [],
        [],
    ]


def test_an_unsorted_table_is_keyed_by_row_id(connection):
    plain = connection.table("logs:plain")
    assert list(plain.scan()) == [
        (bytes(8), {b"d:line": b"first"}),
        (bytes(7) + b"\1", {b":": b""}),
    ]
    assert plain.row(bytes(8)) == {b"d:line": b"first"}


def test_errors_name_their_cause_and_leave_the_connection_usable(connection, users):
    absent = connection.table("absent")
    for message, call in [
        ("no table 'absent'", lambda: absent.row("a")),
        ("no table 'absent'", lambda: list(absent.scan())),
        ("no table 'absent'", absent.families),
        ("no table 'absent'", lambda: connection.is_table_enabled("absent")),
        ("'nope'", lambda: users.row("ann", ["nope:x"])),
        ("'nope'", lambda: list(users.scan(columns=["nope"]))),
        ("time", lambda: users.row("ann", timestamp=-1)),
        ("NoSuchFilter", lambda: list(users.scan(filter="NoSuchFilter()"))),
        ("filter", lambda: list(users.scan(filter=""))),
        ("batch", lambda: list(users.scan(filter="PageFilter(1)", scan_batching=1))),
        ("read-only", lambda: users.put("ann", {"cf:x": "y"}, timestamp=1)),
        ("read-only", lambda: users.delete("ann")),
        ("read-only", lambda: users.counter_inc("ann", "cf:n")),
        ("read-only", lambda: connection.create_table("new", {"cf": {}})),
        ("read-only", lambda: connection.delete_table("users")),
        ("read-only", lambda: connection.disable_table("users")),
        ("read-only", lambda: connection.enable_table("users")),
        ("read-only", lambda: connection.compact_table("users", major=True)),
    ]:
        with pytest.raises(IOError, match=message):
            call()
    client = connection.client
    scanner = client.scannerOpen("users", "", [], {})
    with pytest.raises(IllegalArgument, match="at least 1"):
        client.scannerGetList(scanner, 0)
    client.scannerClose(scanner)
    for call in (client.scannerGet, client.scannerClose):
        with pytest.raises(IllegalArgument, match="not open"):
            call(scanner)
    assert list(users.scan()) == ALL
