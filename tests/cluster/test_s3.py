"""Tables in a real S3 server: every call, and what it costs."""

import itertools
import os
import pathlib
import pickle
import subprocess
import sys
import threading

import numpy as np
import pyarrow as pa
import pyarrow.parquet
import pytest

import zebra_table as zt
from servers import BUCKET, KEY, SECRET, Request, free_ports, wait_until

pytestmark = pytest.mark.slow

SMALL = pa.table({"id": [1, 2, 3], "name": ["a", None, "c"]})


@pytest.fixture(scope="module")
def large():
    """Four stripes, and 32 MB that no encoding can shrink."""
    numbers = np.random.default_rng(1).integers(0, 2**63, (4, 1 << 20))
    return pa.table(list(numbers), names=list("abcd"))


@pytest.fixture
def store():
    import obstore.store

    return obstore.store.S3Store(BUCKET, client_options={"allow_http": True})


def key_of(url):
    return url.removeprefix(f"s3://{BUCKET}/")


def objects(store, url):
    return [each["path"] for each in store.list(key_of(url)).collect()]


@pytest.mark.parametrize("name", ["", "/", "/day=1 größe+%41#&"])
def test_round_trip(url, store, name):
    zt.write(url + name, SMALL, "[name] AS names", sort="id DESC")
    table = zt.open(url + name)
    assert pa.table(table) == SMALL.take([2, 1, 0])
    assert table.verify() == []
    assert all(key.startswith(key_of(url + name)) for key in objects(store, url))
    with pytest.raises(zt.InvalidState, match="already a closed table"):
        zt.write(url + name, SMALL)


def test_every_call_takes_its_options(url, proxy, store, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    given = {"storage_options": proxy.options | {"secret_access_key": SECRET}}
    zt.Writer(url, SMALL.schema, "[name] AS names", **given)
    writer = zt.Writer(url, **given)
    for name in ("kept", "dropped"):
        inserter = writer.get_inserter(name)
        inserter.insert(SMALL)
        assert zt.commit(url, inserter.prepare(), **given) == "committed"
    for name in ("kept", "dropped"):
        with writer.create_meta_block(name) as block:
            block.write(b"notes")
    assert zt.drop_part(url, "dropped", **given)
    assert zt.drop_meta_block(url, "dropped", **given)
    zt.close(url, expect=["kept"], **given)
    assert zt.status(url, **given)["state"] == "closed"
    assert zt.drop_group(url, "names", **given)
    table = zt.open(url, **given)
    assert pa.table(table).to_pydict() == {"id": [1, 2, 3], "name": [None] * 3}
    assert table.meta_block("kept").read() == b"notes"
    assert pa.table(pickle.loads(pickle.dumps(table))) == pa.table(table)
    assert zt.drop(url, **given)
    assert objects(store, url) == []


def test_unions_globs_and_copies_between_disk_and_store(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    zt.write("local", SMALL)
    for day in (1, 2):
        zt.open("local").merge(f"{url}/day-{day}")
    union = zt.open([f"{url}/day-*", "local"])
    assert union.paths == [f"{url}/day-1", f"{url}/day-2", str(tmp_path / "local")]
    union.merge("copy")
    assert pa.table(zt.open("copy")) == pa.concat_tables([SMALL] * 3)


def test_keyed_reads_and_repair(url, proxy):
    zt.write(url, SMALL, sort="id")
    table = zt.open(url)
    assert table.get(3) == [{"id": 3, "name": "c"}]
    assert pa.table(table.take([2, 0])) == SMALL.take([2, 0])
    assert len(list(table.scanner(filter="ValueFilter(=, 'binary:c')"))) == 1
    zt.salvage(url, url + "-copy", storage_options=proxy.options)
    assert pa.table(zt.open(url + "-copy")) == SMALL
    assert zt.verify(url + "-copy", storage_options=proxy.options)["problems"] == []


def test_query_engines(url):
    zt.write(url, SMALL)
    assert zt.scan_polars(url).filter(id=3).collect().rows() == [(3, "c")]
    assert zt.to_duckdb(url).filter("id = 3").fetchall() == [(3, "c")]


def test_convert_to_and_from_a_url(url, tmp_path):
    pyarrow.parquet.write_table(SMALL, tmp_path / "in.parquet")
    for words in (["in.parquet", url], [url, "out.parquet"]):
        program = "from zebra_table._convert import main; exit(main())"
        subprocess.run([sys.executable, "-c", program, *words], cwd=tmp_path, check=True)
    assert pyarrow.parquet.read_table(tmp_path / "out.parquet") == SMALL


def test_large_files_go_up_in_parts_and_come_down_in_few_requests(url, proxy, large):
    zt.write(url, large, storage_options=proxy.options)
    assert len([r for r in proxy.requests if "partNumber=" in r.path]) >= 4
    assert max(len(request.body) for request in proxy.requests) <= 8 << 20

    def cost(action):
        proxy.requests.clear()
        result = action()
        return result, len(proxy.requests), sum(r.reply_bytes for r in proxy.requests)

    table, requests, _ = cost(lambda: zt.open(url, storage_options=proxy.options))
    assert requests <= 3
    read, requests, size = cost(lambda: pa.table(table))
    assert read == large
    assert requests <= 16 and size < 1.02 * large.nbytes
    read, requests, size = cost(lambda: pa.table(table.read(["b", "c"])))
    assert read == large.select(["b", "c"])
    assert requests <= 12 and size < 0.51 * large.nbytes
    assert pa.table(zt.open(url, memory_budget=4 << 20)) == large


def test_one_thread_has_several_reads_under_way(url, proxy, large):
    zt.write(url, large)
    together = threading.Barrier(3, timeout=60)

    def answer(request):
        first, _, last = request.headers.get("Range", "").removeprefix("bytes=").partition("-")
        if first and int(last) - int(first) > 1 << 20:
            together.wait()
        return request.forward()

    proxy.answer = answer
    table = zt.open(url, threads=1, storage_options=proxy.options)
    assert pa.table(table.read(["a"], limit=3 << 18)) == large.select(["a"]).slice(0, 3 << 18)


def test_takes_and_verify_do_not_ask_for_each_page(url, proxy, large):
    zt.write(url, large)
    rows = np.random.default_rng(2).integers(0, len(large), 2000)
    table = zt.open(url, threads=1, storage_options=proxy.options)
    assert pa.table(table.take(rows)) == large.take(rows)
    assert len(proxy.requests) < 100
    proxy.requests.clear()
    assert zt.open(url, threads=1, storage_options=proxy.options).verify() == []
    assert len(proxy.requests) < 100


def test_a_read_that_failed_is_tried_again(url, proxy, large):
    zt.write(url, large)
    table = zt.open(url, storage_options=proxy.options | {"max_retries": 0})
    assert pa.table(table.take([0], "a")) == large.select(["a"]).take([0])
    proxy.answer = lambda request: (503, [], b"")
    with pytest.raises(OSError, match="cannot read"):
        pa.table(table.take([500_000], "a"))
    proxy.answer = Request.forward
    assert pa.table(table.take([500_000], "a")) == large.select(["a"]).take([500_000])


def test_several_parts_are_opened_at_once(url, proxy, store):
    writer = zt.Writer(url, "n:long")
    for n in range(12):
        with writer.get_inserter(f"part-{n}") as inserter:
            inserter.insert((n,))
    writer.close()
    table = zt.open(url, threads=1, storage_options=proxy.options)
    assert pa.table(table.read(limit=1))["n"].to_pylist() == [0]
    assert len([request for request in proxy.requests if ".data" in request.path]) == 1
    opens, together = itertools.count(), threading.Barrier(3, timeout=60)

    def answer(request):
        if ".data" in request.path and next(opens) in (6, 7, 8):
            together.wait()
        return request.forward()

    proxy.answer = answer
    assert pa.table(table)["n"].to_pylist() == list(range(12))
    assert not together.broken
    missing = next(key for key in objects(store, url) if key.endswith(".data"))
    store.delete(missing)
    with pytest.raises(OSError, match=missing):
        pa.table(table)


def test_a_sort_spills_to_the_store(url, proxy, store, large):
    data = large.slice(0, 400_000)
    zt.write(url, data, sort="a", memory_budget=16 << 20, storage_options=proxy.options)
    assert any(request.path.endswith(".spill") for request in proxy.requests)
    assert pa.table(zt.open(url)) == data.sort_by("a")
    assert len(objects(store, url)) == 2


def test_a_failed_write_leaves_no_object_and_no_upload(url, proxy, store, large):
    def batches():
        yield from large.to_batches(1 << 16) * 2
        raise RuntimeError("the source broke")

    source = pa.RecordBatchReader.from_batches(large.schema, batches())
    with pytest.raises(zt.Error, match="the source broke"):
        zt.write(url, source, storage_options=proxy.options, threads=1)
    wait_until(lambda: any(r.command == "DELETE" and "uploadId" in r.path for r in proxy.requests))
    assert objects(store, url) == []


def test_an_upload_that_is_refused_midway_says_why(url, proxy, large):
    full = (403, [], b"<Error><Code>QuotaExceeded</Code><Message>No room</Message></Error>")
    proxy.answer = lambda request: full if "partNumber=" in request.path else request.forward()
    with pytest.raises(zt.IoError, match=rf"cannot write {url}/.*QuotaExceeded: No room"):
        zt.write(url, pa.concat_tables([large] * 3), storage_options=proxy.options)


@pytest.mark.parametrize("content", [None, b"", b"junk"])
def test_damage_names_the_object(url, store, content):
    zt.write(url, SMALL)
    [key] = [key for key in objects(store, url) if key.endswith(".data")]
    store.delete(key) if content is None else store.put(key, content)
    with pytest.raises(OSError, match=f"{key} is (missing|damaged)"):
        pa.table(zt.open(url))


def test_other_objects_are_left_alone(url, store):
    store.put(key_of(url) + "/notes.txt", b"mine")
    store.put(key_of(url) + "-file", b"mine")
    with pytest.raises(zt.InvalidState, match="other files"):
        zt.write(url, SMALL)
    with pytest.raises(zt.InvalidState, match="it is a file"):
        zt.write(url + "-file", SMALL)
    assert not zt.drop(url)
    assert objects(store, url) == [key_of(url) + "/notes.txt"]


def test_secure_by_is_refused(url, store):
    for create in (zt.write, lambda path, data, hint: zt.Writer(path, data.schema, hint)):
        with pytest.raises(zt.InvalidArgument, match="SECURE BY"):
            create(url, SMALL, "[name] SECURE BY perm:600")
    assert objects(store, url) == []


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (f"s3://{KEY}:{SECRET}@{BUCKET}/t", "storage_options"),
        (f"s3://{KEY}:a/{SECRET}@{BUCKET}/t", "storage_options"),
        (f"s3://{BUCKET}/t?secret={SECRET}", "storage_options"),
        (f"s3://{BUCKET}/a//t", "empty"),
        (f"s3://{BUCKET}/a/../t", "empty"),
        (pathlib.Path(f"s3://{BUCKET}/t"), "pathlib"),
        (f"gs://{KEY}:{SECRET}@{BUCKET}/t", "is a URL"),
    ],
)
def test_bad_urls(path, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(zt.InvalidArgument, match=message) as raised:
        zt.write(path, SMALL)
    assert SECRET not in str(raised.value)
    assert os.listdir() == []


def test_bad_settings_say_what_is_wrong(url):
    nowhere = {"endpoint": f"http://user:{SECRET}@127.0.0.1:{free_ports(1)[0]}", "max_retries": 0}
    for options, error, message in [
        ({"secret_access_key": "wrong"}, zt.IoError, "SignatureDoesNotMatch"),
        (nowhere, zt.IoError, "127.0.0.1"),
        ({"endpiont": SECRET}, zt.InvalidArgument, "endpiont"),
    ]:
        with pytest.raises(error, match=message) as raised:
            zt.write(url, SMALL, storage_options=options)
        assert url in str(raised.value) and SECRET not in str(raised.value)
    with pytest.raises(zt.InvalidState, match="no table"):
        zt.open(url)


@pytest.mark.parametrize(
    "reply", ["<Error><Code>Denied</Code><Message>{0}</Message><Echo>{0}</Echo></Error>", "{0}"]
)
def test_a_server_that_quotes_secrets_is_not_quoted(url, proxy, reply):
    token = "dummy/session+token="
    proxy.answer = lambda _: (400, [], reply.format(f"seen {KEY} {SECRET} {token}").encode())
    with pytest.raises(zt.IoError, match=r"seen \*\*\* \*\*\* \*\*\*") as raised:
        zt.open(url, storage_options=proxy.options | {"session_token": token})
    assert "dummy" not in str(raised.value)
