"""Data whose middle, or whose sample, is unlike the rest."""

import random

import pyarrow as pa
import pytest

import zebra_table as zt


def stored(path, **columns):
    table = pa.table(columns)
    zt.write(path, table)
    found = pa.table(zt.open(path).read())
    assert found.equals(table.cast(found.schema))
    assert zt.open(path).verify() == []
    return zt.open(path).info()["bytes"]


def sentences(count, words):
    rng = random.Random(1)
    vocabulary = [f"word{rng.getrandbits(16)}" for _ in range(200)]
    return [" ".join(rng.choices(vocabulary, k=words)) for _ in range(count)]


def test_nulls_in_the_middle_do_not_decide_the_encoding(tmp_path):
    text = sentences(30_000, 8)
    with_gap = text[:15_000] + [None] * 5000 + text[15_000:]
    assert stored(tmp_path / "gap", text=with_gap) < 1.2 * stored(tmp_path / "full", text=text)


@pytest.mark.parametrize("null_share", [0.3, 0.5, 0.9])
@pytest.mark.parametrize("draw", [random.Random.random, lambda rng: rng.getrandbits(24)])
def test_a_null_takes_about_one_bit(tmp_path, null_share, draw):
    rng = random.Random(2)
    values = [None if rng.random() < null_share else draw(rng) for _ in range(50_000)]
    alone = stored(tmp_path / "alone", number=[value for value in values if value is not None])
    assert stored(tmp_path / "with nulls", number=values) < alone + 1.6 * len(values) / 8


def test_a_large_vocabulary_gets_a_large_table_of_symbols(path):
    rng = random.Random(3)
    words = ["".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(8000)]
    text = [" ".join(rng.choices(words, k=50)) for _ in range(25_000)]
    # With 4,096 symbols it takes more than half.
    assert stored(path, text=text) < 0.47 * sum(map(len, text))


def test_a_large_dictionary_is_compressed(tmp_path):
    documents = [sentence * 200 for sentence in sentences(100, 20)]
    once = stored(tmp_path / "once", text=documents)
    assert stored(tmp_path / "repeated", text=documents * 4) < 2 * once


def test_long_values_of_any_length_are_kept(path):
    text = [s[: i * 37] for i, s in enumerate(sentences(300, 1200))]
    assert stored(path, text=text) < sum(map(len, text)) / 3


@pytest.mark.parametrize("layout", [pa.string(), pa.string_view()])
def test_one_huge_value_does_not_shrink_every_stripe(path, layout):
    stored(path, text=pa.array(["x" * 40_000_000] + ["y"] * 300_000, layout))
    assert len(list(pa.RecordBatchReader.from_stream(zt.open(path).read()))) < 10


def test_huge_views_that_a_sample_misses_are_split(path):
    huge = pa.array(["ab" * 12_000_000], pa.string_view())
    small = pa.array(["y"] * 5100, pa.string_view())
    stored(path, text=pa.concat_arrays([small[:100], huge, huge, huge, small]))


def test_a_character_that_is_split_between_two_strings_is_refused(path):
    halves = pa.array(["é".encode() * 50 + b"\xc3", b"\xa9"]).view(pa.string())
    with pytest.raises(zt.InvalidArgument, match="not valid UTF-8"):
        zt.write(path, pa.table({"text": halves}))


def test_a_string_that_is_not_utf8_is_refused(path):
    with pytest.raises(zt.InvalidArgument, match=r"column 'text': 'a\\xff' is not valid UTF-8"):
        zt.write(path, pa.table({"text": pa.array([b"b", b"a\xff"]).view(pa.string())}))
    assert not path.exists()
