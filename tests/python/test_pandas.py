import pandas as pd
import pyarrow as pa
import pytest

import zebra_table as zt

LARGE = 2**53 + 1


def test_large_integers_beside_nulls_stay_exact(path):
    rows = {
        "whole": [LARGE, 1],
        "signed": [-LARGE, None],
        "unsigned": pa.array([2**64 - 1, None], pa.uint64()),
        "record": [{"n": LARGE}, {"n": None}],
        "list": [[LARGE, None], None],
        "map": pa.array([[("a", LARGE), ("b", None)], []], pa.map_(pa.string(), pa.int64())),
        "time": pa.array([1, None], pa.time64("ns")),
    }
    zt.write(path, pa.table(rows))
    frame = zt.open(path).read().to_pandas()
    assert [str(dtype) for dtype in frame.dtypes[:3]] == ["int64", "Int64", "UInt64"]
    assert pa.Table.from_pandas(frame).equals(pa.table(rows))
    twice = zt.open(path).read(["signed", "whole", "signed"]).to_pandas()
    assert twice.iloc[0].tolist() == [-LARGE, LARGE, -LARGE]


def test_a_frame_is_written_and_read_back_with_its_index(path):
    frame = pd.DataFrame(
        {
            "n": pd.array([LARGE, None, 3], "Int64"),
            "x": [0.5, float("nan"), -0.0],
            "s": ["é", None, ""],
            "at": pd.date_range("2024-03-31", periods=3, tz="Europe/Oslo").to_series().array,
        },
        index=pd.Index(["a", "b", "c"], name="key"),
    )
    zt.write(path, frame)
    scan = zt.open(path).read()
    for _ in range(2):
        pd.testing.assert_frame_equal(scan.to_pandas(), frame)
        pd.testing.assert_frame_equal(pd.DataFrame.from_arrow(scan), frame)
    some = zt.open(path).read(["n"], "x < 1").to_pandas()
    assert some["n"].tolist() == [LARGE, 3]


@pytest.mark.parametrize("name", ["id", None])
@pytest.mark.parametrize("sort", ["s", None])
def test_evenly_spaced_labels_stay_with_their_rows(path, name, sort):
    frame = pd.DataFrame({"s": ["c", "a", "b"]}, index=pd.RangeIndex(10, 40, 10, name=name))
    zt.write(path, frame, sort=sort)
    table = zt.open(path)
    assert table.read().to_pandas().to_dict() == frame.to_dict()
    backwards = table.read(reversed=True).to_pandas()
    if name or sort:
        assert backwards.to_dict() == frame.to_dict()
        assert table.read(where="s = 'b'").to_pandas().index.tolist() == [30]
    else:
        assert backwards["s"].to_dict() == {0: "b", 1: "a", 2: "c"}


def test_an_index_with_large_integers_and_nulls(path):
    frame = pd.DataFrame({"x": [1, 2]}, index=pd.Index([LARGE, None], "Int64", name="key"))
    zt.write(path, frame)
    assert zt.open(path).read().to_pandas().index.tolist() == [LARGE, pd.NA]


def test_a_damaged_page_is_an_error(damaged_file, path):
    with pytest.raises(zt.Corruption, match=damaged_file.name):
        zt.open(path).read().to_pandas()
