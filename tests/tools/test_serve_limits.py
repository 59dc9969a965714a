"""`zebra serve` with many clients, rude ones and ones that ask too much."""

import contextlib
import random
import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pytest

import zebra_table as zt
from serving import IllegalArgument, IOError, eventually, serving

ROWS = 100_000


def key(number):
    return b"%08d" % number


def result(number):
    return key(number), {b"d:v": b"%x" % (number * 2654435761 % 2**32) * 8}


@pytest.fixture
def folder(zebra):
    keys, rows = zip(*map(result, range(ROWS)), strict=True)
    zt.write(
        "served/t", pa.table({"k": keys, "v": [row[b"d:v"] for row in rows]}), "[k, v] AS d", "k"
    )
    return "served"


def call(name, arguments=b"\0"):
    """In the binary protocol."""
    return struct.pack(">Ii", 0x80010001, len(name)) + name + bytes(4) + arguments


def fetch_call(scanner, count):
    return call(b"scannerGetList", struct.pack(">bhibhib", 8, 1, scanner, 8, 2, count, 0))


def reply_to(server, sent):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        client.sendall(sent)
        client.shutdown(socket.SHUT_WR)
        return client.makefile("rb").read()


def test_it_listens_on_loopback_alone(zebra, folder):
    with serving(zebra, folder) as server:
        tables = [Path(f"/proc/net/{name}") for name in ("tcp", "tcp6")]
        lines = [line.split() for t in tables if t.exists() for line in t.read_text().splitlines()]
        listening = [line[1] for line in lines if line[3] == "0A"]
        port = f":{server.port:04X}"
        assert [address for address in listening if address.endswith(port)] == ["0100007F" + port]


@pytest.mark.parametrize("transport", ["buffered", "framed"])
@pytest.mark.parametrize("protocol", ["binary", "compact"])
def test_a_call_that_is_too_large_is_refused(zebra, folder, transport, protocol):
    with serving(zebra, folder) as server:
        for keys in ([bytes(17 << 20)], [bytes(1 << 20)] * 17):
            table = server.connect(transport=transport, protocol=protocol).table("t")
            assert table.rows([bytes(1 << 20)] * 15) == []
            with pytest.raises(IOError, match="16 MiB"):
                table.rows(keys)


def test_a_reply_that_is_too_large_is_an_error_and_not_a_shorter_one(zebra):
    zt.write("served/t", pa.table({"v": pa.chunked_array([[bytes(1 << 20)] * 10] * 30)}))
    with serving(zebra, "served") as server:
        connection = server.connect()
        client = connection.client
        scanner = client.scannerOpen("t", "", [], {})
        for count in (1000, 1):
            with pytest.raises(IOError, match="fewer rows"):
                client.scannerGetList(scanner, count)


def test_malformed_calls_harm_only_their_connection(zebra, folder):
    get_rows = call(b"getRows", b"\x0b\0\1\0\0\0\1t" + b"\x0f\0\2\x0b\0\0\0\1\0\0\0\0" + b"\0")
    with serving(zebra, folder) as server:
        for sent in [
            b"GET / HTTP/1.1\r\n\r\n",
            call(b"getRows", b"\x0f\0\2\x0b" + struct.pack(">i", 1_000_001)),
            call(b"getRows", b"\x0b\0\1\xff\xff\xff\xff"),
            call(b"getRows", b"\x0c\0\7" * 10_000),
        ]:
            assert b"malformed" in reply_to(server, sent)
        assert b"Invalid method name" in reply_to(server, call(b"frobnicate"))
        old_form = struct.pack(">i", 13) + b"getTableNames\1" + bytes(5)
        for sent in (old_form, struct.pack(">i", len(old_form)) + old_form):
            assert reply_to(server, sent).endswith(b"\0\0\0\1t\0")
        rng = random.Random(0)
        for _ in range(300):
            sent = bytearray(get_rows)
            sent[rng.randrange(len(sent))] = rng.randrange(256)
            with contextlib.suppress(OSError):  # It may hang up.
                reply_to(server, sent[: rng.randrange(5, 2 * len(sent))])
        assert server.connect().table("t").row(key(7)) == result(7)[1]


def test_connections_are_bounded(zebra, folder):
    with serving(zebra, folder, "--max-connections", 2) as server:
        first, second, third = (server.connect() for _ in range(3))
        assert first.tables() == second.tables() == [b"t"]
        with pytest.raises(IOError, match="--max-connections"):
            third.tables()
        sockets = server.count_sockets()
        first.close()
        third.close()
        eventually(lambda: server.count_sockets() == sockets - 2)
        assert server.connect().tables() == [b"t"]


def test_scanners_are_bounded_and_end_with_their_connection(zebra, folder):
    with serving(zebra, folder, "--max-scanners", 2) as server:
        owner, other = server.connect(), server.connect()
        scanners = [owner.client.scannerOpen("t", "", [], {}) for _ in range(2)]
        with pytest.raises(IOError, match="--max-scanners"):
            next(other.table("t").scan())
        assert other.client.scannerGet(scanners[0])[0].row == key(0)
        sockets = server.count_sockets()
        owner.close()
        eventually(lambda: server.count_sockets() < sockets)
        with pytest.raises(IllegalArgument, match="not open"):
            other.client.scannerGet(scanners[0])
        assert next(other.table("t").scan()) == result(0)


def test_idle_scanners_and_stalled_calls_expire_and_idle_connections_do_not(zebra, folder):
    with serving(zebra, folder, "--timeout", 1, "--max-scanners", 1) as server:
        connection, silent = server.connect(), server.connect()
        client = connection.client
        idle = client.scannerOpen("t", "", [], {})
        stalled = socket.create_connection(("127.0.0.1", server.port), timeout=60)
        stalled.sendall(call(b"getRow", b"\x0b"))

        def has_room():
            try:
                return client.scannerOpen("t", "", [], {})
            except IOError:
                return False

        eventually(has_room)
        with pytest.raises(IllegalArgument, match="1 s unused"):
            client.scannerGet(idle)
        with stalled:
            assert stalled.recv(1) == b""
        assert silent.tables() == [b"t"]


@pytest.mark.unsanitized
def test_64_clients_at_once_leave_it_right_and_its_memory_flat(zebra, folder):
    together = threading.Barrier(64, timeout=120)

    def visit(server, seed):
        rng = random.Random(seed)
        connection = server.connect(transport=rng.choice(["buffered", "framed"]))
        table, first = connection.table("t"), rng.randrange(ROWS // 2)
        abandoned = connection.client.scannerOpen("t", key(first), [], {})
        assert connection.client.scannerGet(abandoned)[0].row == key(first)
        together.wait()
        scanned = table.scan(key(first), key(first + 150), batch_size=rng.choice([7, 100]))
        assert list(scanned) == [result(number) for number in range(first, first + 150)]
        assert table.row(key(seed)) == result(seed)[1]
        if seed % 2:  # Cut off in the middle of a long reply.
            with socket.create_connection(("127.0.0.1", server.port)) as rude:
                rude.sendall(fetch_call(abandoned, 5000))
                assert rude.recv(1)
                rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.close()

    with serving(zebra, folder) as server, ThreadPoolExecutor(64) as pool:
        sockets, sizes = server.count_sockets(), []
        for wave in range(8):
            list(pool.map(visit, [server] * 64, range(wave * 64, wave * 64 + 64)))
            eventually(lambda: server.count_sockets() == sockets)
            sizes.append(server.status("VmRSS") >> 10)
        assert max(sizes[4:]) < max(sizes[:4]) + 64, sizes
