"""Generated data sets of about 100 MB each, for what the usual ones lack."""

import datetime as dt
import gzip
import re
import uuid
from pathlib import Path

import numpy as np
import pyarrow as pa

from datasets import Dataset, from_rows, text_queries
from packages import unpacked
from queries import Query

START = dt.datetime(2024, 1, 1)


def _float_rows() -> pa.Table:
    rng, n = np.random.default_rng(11), 2_000_000
    wave = np.sin(np.arange(n) / 5_000) * 40 + rng.normal(0, 0.01, n).cumsum()
    return pa.table(
        {
            "id": np.arange(n),
            "uniform": rng.random(n),
            "normal": rng.normal(0, 1000, n),
            "single": rng.normal(0, 1, n).astype(np.float32),
            "price": rng.lognormal(3, 1.2, n).round(2),
            "smooth": wave,
            "sensor": (wave + rng.normal(0, 0.05, n)).round(3).astype(np.float32),
        }
    )


def _dictionary_entries() -> list[str]:
    """The GNU Collaborative International Dictionary of English, from Webster's of 1913."""
    with unpacked("debian", "dict-gcide") as package:
        content = gzip.decompress((package / "usr/share/dictd/gcide.dict.dz").read_bytes())
    entries = re.split(r"\n\n(?=\S)", content.decode("latin-1").replace("[1913 Webster]", ""))
    return [" ".join(entry.split()) for entry in entries if entry.strip()]


def _text_rows() -> pa.Table:
    prose = _dictionary_entries()
    rng, n = np.random.default_rng(12), len(prose)
    words = rng.permutation(sorted({*re.findall(r"\b[a-z]{4,12}\b", " ".join(prose[::10]))}))

    def pick(distinct: int) -> list[str]:
        return words[rng.zipf(1.2, n) % distinct].tolist()

    def numbers(bound: int) -> list[int]:
        return rng.integers(bound, size=n).tolist()

    def uuids() -> list[str]:
        return [str(uuid.UUID(bytes=rng.bytes(16), version=4)) for _ in range(n)]

    def each(pattern: str, *fields: list) -> list[str]:
        return [pattern.format(*values) for values in zip(*fields, strict=True)]

    def paths() -> list[str]:
        fields = pick(40), pick(len(words)), pick(len(words)), numbers(10**7), pick(200)
        return each("/{}/{}-{}/{}?utm_source={}", *fields)

    times = [START + dt.timedelta(milliseconds=t) for t in np.cumsum(numbers(900)).tolist()]
    level = rng.choice(["INFO", "DEBUG", "WARN", "ERROR"], n, p=[0.7, 0.2, 0.08, 0.02]).tolist()
    status = rng.choice([200, 304, 404, 500], n, p=[0.85, 0.1, 0.04, 0.01]).tolist()
    took = rng.lognormal(3, 1, n).tolist()
    access = each(
        '10.{}.{}.{} - {} [{:%d/%b/%Y:%H:%M:%S} +0000] "GET {} HTTP/1.1" {} {} "Mozilla/5.0 '
        '(X11; Linux x86_64) AppleWebKit/537.36 Chrome/{}.0.0.0"',
        *(numbers(8), numbers(256), numbers(256), pick(5_000), times, paths(), status),
        *(numbers(90_000), numbers(130)),
    )
    service = each(
        "{:%Y-%m-%dT%H:%M:%S.%f}Z {} [worker-{}] org.example.{}.{}: {} {} in {:.1f} ms, trace={}",
        *(times, level, numbers(32), pick(12), pick(80), pick(30), pick(2_000), took, uuids()),
    )
    return pa.table(
        {
            "id": np.arange(n),
            "score": rng.integers(10**6, size=n),
            "level": level,
            "uuid": uuids(),
            "url": each("https://www.{}.example{}", pick(3_000), paths()),
            "access_log": access,
            "service_log": service,
            "prose": prose,
        }
    )


def _sparse_rows() -> pa.Table:
    rng, n = np.random.default_rng(13), 1_400_000

    def with_nulls(values: np.ndarray, share: float) -> pa.Array:
        mask = rng.random(n) < share
        mask[0] = False  # Some peers take a column's type from the first rows of a text file.
        return pa.array(values, mask=mask)

    def near_sorted(step: int) -> np.ndarray:
        """Each value is a few places off, and one in a hundred is far too late."""
        late = rng.integers(50_000, size=n) * (rng.random(n) < 0.01)
        return ((np.arange(n) + 50_000 - late + rng.normal(0, 8, n)) * step).astype(np.int64)

    labels = np.array([f"label-{i * 7919 % 10_007}" for i in range(500)])
    return pa.table(
        {
            "sequence": near_sorted(10),
            "time": np.datetime64(START, "us") + near_sorted(250_000),
            "count_1": with_nulls(rng.integers(10**6, size=n), 0.01),
            "count_10": with_nulls(rng.geometric(0.01, n).astype(np.int32), 0.1),
            "count_50": with_nulls(rng.integers(10**9, size=n), 0.5),
            "count_99": with_nulls(rng.integers(10**4, size=n), 0.99),
            "amount_30": with_nulls(rng.lognormal(3, 1, n).round(2), 0.3),
            "ratio_90": with_nulls(rng.random(n), 0.9),
            "label_50": with_nulls(labels[rng.zipf(1.3, n) % len(labels)], 0.5),
            "flag_20": with_nulls(rng.random(n) < 0.3, 0.2),
        }
    )


def floats(folder: Path, scale: float) -> Dataset:
    pair = ["normal", "price"]
    conditions = [Query("price range", pair, (("price", ">=", 10.0), ("price", "<", 12.5)))]
    return from_rows(folder, "floats", _float_rows, pair, ["uniform"], "uniform", conditions)


def text(folder: Path, scale: float) -> Dataset:
    pair = ["id", "url"]
    conditions = text_queries(pair, ("level", "ERROR"), ("prose", "water"))
    return from_rows(folder, "text", _text_rows, pair, ["uuid"], "score", conditions)


def sparse(folder: Path, scale: float) -> Dataset:
    pair = ["count_50", "amount_30"]
    conditions = [
        *text_queries(pair, ("label_50", "label-5831"), ("label_50", "77")),
        Query(
            "near-sorted range", pair, (("sequence", ">=", 7_000_000), ("sequence", "<", 7_100_000))
        ),
    ]
    return from_rows(folder, "sparse", _sparse_rows, pair, ["time"], "count_1", conditions)


DATASETS = {"floats": floats, "text": text, "sparse": sparse}
