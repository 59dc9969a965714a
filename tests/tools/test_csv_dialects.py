import csv
import gzip
import io
import json
import random
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest

CLEAN = "id,name,price,day\n1,Zoë,2.5,2024-02-13\n2,Bo b,,2024-03-01\n"
ROWS = [
    {"id": 1, "name": "Zoë", "price": 2.5, "day": "2024-02-13"},
    {"id": 2, "name": "Bo b", "price": None, "day": "2024-03-01"},
]
SAVED_AS = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN[:-1],
    "blank lines": "\n" + CLEAN.replace("\n", "\n\r\n  \n"),
    "dos end of file": CLEAN + "\x1a",
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "sep line": "sep=^\n" + CLEAN.replace(",", "^"),
    "padded": CLEAN.replace(",", ", ").replace("Bo b", '"Bo b"'),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "title": "Orders\n" + CLEAN,
    "title from a spreadsheet": "Orders,,,\n,,,\n" + CLEAN,
    "title with a comma": "Orders, 2024\n\n" + CLEAN,
    "title that is a phrase": "Orders, by day\n" + CLEAN,
    "comments": "# by hand\n# a, b\n" + CLEAN,
    "day first": CLEAN.replace("2024-02-13", "13.02.2024").replace("2024-03-01", "1.3.2024"),
    "month first": CLEAN.replace("2024-02-13", "2/13/2024").replace("2024-03-01", "3/1/2024"),
    "month names": CLEAN.replace("2024-02-13", '"Feb 13, 2024"').replace(
        "2024-03-01", "1-MAR-2024"
    ),
    "gzip": gzip.compress(CLEAN[:20].encode()) + gzip.compress(CLEAN[20:].encode()),
    "zstd": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "pzstd": b"P*M\x18" + bytes(4) + pa.compress(CLEAN.encode(), "zstd", asbytes=True),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_table(zebra, form):
    assert zebra.load(SAVED_AS[form]) == ROWS
    assert zebra.types() == ["long", "string", "double", "date"]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16"])
def test_another_encoding_must_be_named(zebra, encoding):
    Path("in.csv").write_bytes(CLEAN.encode(encoding))
    assert "--encoding" in zebra.fail(1, "import", "in.csv", "t")
    assert zebra.load(CLEAN.encode(encoding), "--encoding", encoding) == ROWS


@pytest.mark.parametrize(("encoding", "name"), [("windows-1255", "שלום"), ("windows-1258", "Lan")])
def test_the_last_letter_is_not_held_back_for_an_accent(zebra, encoding, name):
    rows = zebra.load(f"id,name\n1,{name}".encode(encoding), "--encoding", encoding)
    assert rows == [{"id": 1, "name": name}]


def test_names_are_made_distinct(zebra):
    (row,) = zebra.load("a,,a,a_2, é \n1,2,3,4,5\n")
    assert list(row) == ["a", "column2", "a_3", "a_2", "é"]
    assert "repeated name" in zebra.notes


def test_a_first_row_of_data_is_not_lost_to_the_header(zebra):
    assert zebra.load("1,Ada\n2,Bob\n")[0] == {"column1": 1, "column2": "Ada"}
    assert "--header" in zebra.notes
    assert len(zebra.load("1,NA\n2,5\n")) == 2
    assert zebra.load("1,Ada\n2,Bob\n", "--header") == [{"1": 2, "Ada": "Bob"}]
    assert zebra.load("a,b\n", "--no-header") == [{"column1": "a", "column2": "b"}]
    assert zebra.load("land,2019,2020\nFiji,1,2\n") == [{"land": "Fiji", "2019": 1, "2020": 2}]


def test_a_header_that_only_text_follows_gets_a_note(zebra):
    assert zebra.load("Ann,Oslo\nBob,Rome\n") == [{"Ann": "Bob", "Oslo": "Rome"}]
    assert "line 1 is taken for names; if it holds data, give --no-header" in zebra.notes
    for text, *flags in [
        (CLEAN,),
        ("a,b\nx,y\n", "--header"),
        ("a,b\nx,y\n", "--schema", "a:string, b:string"),
    ]:
        zebra.load(text, *flags)
        assert "note" not in zebra.notes


def test_a_quote_within_a_field_is_text(zebra):
    assert zebra.load('a,b\n5" nail,"x\n"\n6" bolt,y\n') == [
        {"a": '5" nail', "b": "x\n"},
        {"a": '6" bolt', "b": "y"},
    ]
    assert zebra.load('a\tb\n"Hi" he said\t"\n', "--no-quotes") == [{"a": '"Hi" he said', "b": '"'}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"a,b\n1,2\n3\n", "in.csv, line 3: expected 2 fields, found 1"),
        (b'a,b\r\n"x\r\ny",2\r\n\r\n3,4,5\r\n', "line 5: expected 2 fields, found 3"),
        (b"a,b\n1,2,3\n4,5,6\n", "line 2: expected 2 fields, found 3"),
        (b"name\nSmith, John\nDoe, Jane\n", "line 2: expected 1 field, found 2"),
        (b'a,b\n1,2\n3,"x\n4,y\n', "line 3, column 2 ('b'): a quote opens here"),
        (b'a,b\n1,"x"y\n', "line 2, column 2 ('b'): text follows a closing quote"),
        (b'"a,b\n1,2\n', "never closed"),
        (b"a,b\n1,2\n3,\xe9\n", "line 3: byte \\xE9 is not UTF-8"),
        (b"a,\xe9\n1,2\n", "line 1: byte \\xE9 is not UTF-8"),
        (b"a,b;c\n1,2;3\n", "give --delimiter"),
        (b'[\n {"a": 1}\n]\n', "is JSON"),
        (b"", "is empty"),
        (b'"a\n\0",b\n1,2\n', "zero byte"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "cut short"),
    ],
)
def test_a_malformed_file_gets_one_message_and_leaves_nothing(zebra, text, message):
    Path("in.csv").write_bytes(text)
    assert message in zebra.fail(1, "import", "in.csv", "t")
    assert zebra.files() == ["in.csv"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_counted_across_chunks(zebra, end):
    Path("in.csv").write_text("a,b\n" + '1,"x\ny"\n\n' * 400_000 + "2\n", newline=end)
    assert "line 1200002:" in zebra.fail(1, "import", "in.csv", "t")
    assert zebra.files() == ["in.csv"]


@pytest.mark.parametrize("alphabet", ['ab,"\n\r é', '"\n', ",\n", 'abcdefghijklmnopqrstuvwxyz"'])
def test_awkward_text_agrees_with_pythons_csv(zebra, alphabet):
    rng = random.Random(alphabet)
    words = ["".join(rng.choices(alphabet, k=rng.choice([1, 2, 3, 9, 70]))) for _ in range(5000)]
    rows = [rng.choices(words, k=3) for _ in range(60_000)]
    text = io.StringIO()
    csv.writer(text).writerows([["a", "b", "c"], *rows])
    assert [list(row.values()) for row in zebra.load(text.getvalue())] == rows
    exported = io.StringIO(zebra.run("export", "t").decode(), newline="")
    assert list(csv.reader(exported))[1:] == rows


def test_rows_larger_than_a_chunk(zebra):
    long = 'say "hi",\n' * 400_000
    quoted = long.replace('"', '""')
    assert zebra.load(f'a,b\n1,"{quoted}"\n2,x\n') == [{"a": 1, "b": long}, {"a": 2, "b": "x"}]


def test_ten_thousand_columns(zebra):
    rows = [{f"c{i}": i * row for i in range(10_000)} for row in range(30)]
    lines = [",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]
    assert zebra.load("\n".join(lines)) == rows


def test_csv_spectrum(zebra, public_data):
    paths = sorted((public_data / "csv-spectrum/csvs").glob("*.csv"))
    assert paths
    for path in paths:
        expected = json.loads((path.parents[1] / "json" / f"{path.stem}.json").read_text())
        if path.stem == "location_coordinates":  # Its answer has another number than the file.
            expected = [expected | {"Contact Phone Number": "2095257564"}]
        rows = zebra.load(path.read_bytes())
        assert [{name: str(value) for name, value in row.items()} for row in rows] == expected, path


@pytest.mark.parametrize(
    "name", ["airports.csv", "birdstrikes.csv", "unemployment.tsv", "zipcodes.csv"]
)
def test_real_files_keep_every_value(zebra, public_data, name):
    path = public_data / "real" / name
    zebra.run("import", path, "t")
    with path.open(newline="") as file:
        expected = list(csv.DictReader(file, delimiter="\t" if name.endswith("tsv") else ","))
    for row, texts in zip(zebra.rows(parse_float=Decimal), expected, strict=True):
        for column, text in texts.items():
            value = row[column]
            if isinstance(value, Decimal):
                assert value == Decimal(text)
            else:
                assert ("" if value is None else str(value)) == text
