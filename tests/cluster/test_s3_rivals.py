"""The commit protocol on a real S3 server, and on one that answers badly."""

import multiprocessing
import pathlib
import subprocess
import sys

import pyarrow as pa
import pytest

import zebra_table as zt
from servers import SECRET

pytestmark = pytest.mark.slow

RIVALS = 4


def race(function, url):
    """Runs `function(url, number, start)` in forked processes, which `start` lines up."""
    fork = multiprocessing.get_context("fork")
    start, results = fork.Barrier(RIVALS), fork.Queue()

    def run(number):
        try:
            results.put((number, function(url, number, start.wait)))
        except Exception as error:
            results.put((number, error))

    processes = [fork.Process(target=run, args=[n], daemon=True) for n in range(RIVALS)]
    for process in processes:
        process.start()
    return dict(results.get(timeout=120) for _ in processes)


def ids(url):
    return pa.table(zt.open(url))["id"].to_pylist()


def prepared(url, name, value, **options):
    inserter = zt.Writer(url, **options).get_inserter(name)
    inserter.insert((value,))
    return inserter.prepare()


def test_of_racing_inserters_one_wins_each_name(url):
    def insert(url, number, start):
        tokens = [prepared(url, f"part-{part}", number) for part in range(3)]
        return [(start(), zt.commit(url, token))[1] for token in tokens]

    zt.Writer(url, "id:long")
    told = race(insert, url)
    zt.close(url, expect=3)
    winners = ids(url)
    assert told == {
        number: ["committed" if winner == number else "superseded" for winner in winners]
        for number in range(RIVALS)
    }


def test_of_racing_one_shot_writes_one_wins(url):
    def write(url, number, start):
        start()
        zt.write(url, pa.table({"id": [number]}))

    told = race(write, url)
    [winner] = ids(url)
    assert told.pop(winner) is None
    assert all(isinstance(error, zt.InvalidState) for error in told.values()), told


def test_rivals_that_are_killed_at_random(url):
    soak = pathlib.Path(__file__).parents[1] / "soak" / "soak.py"
    subprocess.run([sys.executable, soak, "--rounds=6", f"--under={url}"], check=True, timeout=600)


def is_publish(request):
    return "If-None-Match" in request.headers and ".tmp" not in request.path


@pytest.mark.parametrize("max_retries", [0, 5])
@pytest.mark.parametrize(("status", "arrives"), [(500, True), (500, False), (409, False)])
def test_the_first_answer_to_each_publish_is_lost(url, proxy, max_retries, status, arrives):
    spoiled = set()

    def answer(request):
        if not is_publish(request) or request.path.endswith(".data") or request.path in spoiled:
            return request.forward()
        spoiled.add(request.path)
        if arrives:
            request.forward()
        return status, [], b""

    proxy.answer = answer
    given = {"storage_options": proxy.options | {"max_retries": max_retries}}
    zt.Writer(url, "id:long", **given)
    first, second = (prepared(url, "only", value, **given) for value in (1, 2))
    assert zt.commit(url, first, **given) == "committed"
    assert zt.commit(url, second, **given) == "superseded"
    zt.close(url, **given)
    assert ids(url) == [1]
    assert len(spoiled) == 4


def test_a_commit_that_is_never_answered_is_settled_by_the_next(url, proxy):
    def answer(request):
        reply = request.forward()
        return (503, [], b"") if is_publish(request) else reply

    zt.Writer(url, "id:long")
    first, second = (prepared(url, "only", value) for value in (1, 2))
    assert SECRET not in first and SECRET.encode().hex() not in first
    proxy.answer = answer
    with pytest.raises(zt.IoError, match="503"):
        zt.commit(url, first, storage_options=proxy.options | {"max_retries": 0})
    assert [zt.commit(url, second), zt.commit(url, first)] == ["superseded", "committed"]


def test_a_store_that_ignores_the_condition_is_only_read(url, proxy):
    def answer(request):
        reply = request.forward()
        return (200, [("ETag", '"0"')], b"") if reply[0] == 412 else reply

    data = pa.table({"id": [1]})
    zt.write(url, data)
    proxy.answer = answer
    given = {"storage_options": proxy.options}
    for write in (
        lambda: zt.write(url + "-new", data, **given),
        lambda: zt.Writer(url + "-new", "id:long", **given),
        lambda: zt.drop(url, **given),
    ):
        with pytest.raises(zt.InvalidArgument, match="ignores If-None-Match"):
            write()
    assert {request.body for request in proxy.requests if request.command == "PUT"} == {b"probe"}
    assert not zt.drop(url + "-new")
    assert pa.table(zt.open(url, **given)) == data
