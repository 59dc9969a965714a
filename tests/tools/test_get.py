import json

import pytest

WEATHER = 'city,day,low\nOslo,2026-01-31,-7\nOslo,2026-02-01,-9\n"Rome, IT",2026-01-31,4\n'


@pytest.fixture
def weather(zebra):
    zebra.load(WEATHER, "--sort", "city, day")
    return zebra


def test_a_key_or_its_first_values(weather):
    assert weather.run("get", "t", "Oslo", "2026-02-01") == b"city,day,low\nOslo,2026-02-01,-9\n"
    assert weather.run("get", "t", "Oslo", "--columns", "low") == b"low\n-7\n-9\n"
    row = json.loads(weather.run("get", "t", "Rome, IT", "--format", "jsonl", "--row-id"))
    assert row == {"row_id": 2, "city": "Rome, IT", "day": "2026-01-31", "low": 4}


def test_a_row_key(weather):
    key = r"Oslo\x00\x01\x01\x80\x00P\x05"
    assert weather.run("get", "t", "--row-key", key, "--columns", "low") == b"low\n-9\n"


def test_a_negative_key(zebra):
    zebra.load(WEATHER, "--sort", "low")
    assert zebra.run("get", "t", "-7", "--columns", "day") == b"day\n2026-01-31\n"


def test_an_absent_key_is_no_failure(weather):
    assert weather.run("get", "t", "Bern", "--format", "jsonl") == b""
    assert "no row has that key" in weather.stderr
    assert "argument of its own" not in weather.stderr


def test_values_joined_by_a_comma_get_a_hint(weather):
    assert weather.run("get", "t", "Oslo,2026-01-31", "--format", "jsonl") == b""
    assert "argument of its own" in weather.stderr


def test_a_wrong_key_is_named(weather):
    assert "'day'" in weather.fail(2, "get", "t", "Oslo", "Monday")
    assert "3 values" in weather.fail(2, "get", "t", "Oslo", "2026-01-31", "1")
