from decimal import Decimal
from pathlib import Path

import pytest


def column(values, delimiter=","):
    return f"id{delimiter}v\n" + "".join(f"1{delimiter}{value}\n" for value in values)


@pytest.mark.parametrize(
    ("texts", "type"),
    [
        (["00123", "5"], "string"),
        (["12345678901234567890", "1"], "string"),
        (["9007199254740993", ""], "long"),
        (["9007199254740993.0", "0.5"], "decimal(38,1)"),
        (["0.30000000000000004", "1e+30", "nan", "-inf"], "double"),
        (["Namibia", "NA", "null", '""', ""], "string"),
        (['""', "3"], "string"),
        (["true", "false"], "bool"),
        (["13:05:00.250"], "time(ms)"),
        (["2024-02-29 13:05:00Z"], "timestamp(s,UTC)"),
        (['"1,5"', '"2,5"'], "string"),
        (["", ""], "string"),
    ],
)
def test_inference_changes_no_value(zebra, texts, type):
    zebra.load(column(texts))
    assert zebra.types()[1] == type
    assert zebra.run("export", "t").decode() == column(texts)


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(
    ("early", "late", "type", "read"),
    [
        ("7", "x", "string", str),
        ("7", "007", "string", str),
        ("7", "2.5", "double", Decimal),
        ("9007199254740993", "2.5", "decimal(38,1)", Decimal),
        ("", "5", "long", lambda text: int(text) if text else None),
        ("2024-01-01 00:00:00", "2024-01-01 00:00:00Z", "string", str),
    ],
)
def test_a_late_value_widens_the_type(zebra, piped, early, late, type, read):
    text = column([early] * 500_000 + [late] + [early] * 700_000).encode()
    Path("in.csv").write_bytes(text)
    zebra.run("import", "-" if piped else "in.csv", "t", stdin=text if piped else b"")
    assert zebra.types()[1] == type
    assert zebra.info()["rows"] == 1_200_001
    lines = zebra.run("export", "t").decode().splitlines()
    assert [read(lines[i][2:]) for i in (1, 500_001, -1)] == [read(early), read(late), read(early)]


@pytest.mark.parametrize("odd", [0, 13, 19])
def test_any_of_many_files_can_widen_or_fill_a_column(zebra, odd):
    names = [f"{i}.csv" for i in range(20)]
    for i, name in enumerate(names):
        Path(name).write_text("a,b\n007,5\n" if i == odd else "a,b\n7,\n")
    zebra.run("import", *names, "t")
    rows = [{"a": "007", "b": 5} if i == odd else {"a": "7", "b": None} for i in range(20)]
    assert zebra.rows() == rows


@pytest.mark.parametrize(
    ("text", "flags", "value"),
    [
        (column(["01/02/2024"]), ["--dates", "dmy"], "2024-02-01"),
        (column(["01/02/2024 1:05 PM"]), ["--dates", "mdy"], "2024-01-02 13:05:00"),
        (column(['"1,234"']), ["--decimal", "."], 1234),
        (column(['"1,234"']), ["--decimal", ","], 1.234),
        (column(["1.234"], ";"), ["--decimal", ","], 1234),
        (column(["1.234"], ";"), ["--decimal", "."], 1.234),
        (column(["NA", "5"]), ["--null", "NA"], None),
    ],
)
def test_what_is_ambiguous_stays_text_until_a_flag_settles_it(zebra, text, flags, value):
    assert zebra.load(text)[0]["v"] == text.splitlines()[1][2:].strip('"')
    assert " ".join(flags) in zebra.notes.replace("'", "")
    assert zebra.load(text, *flags)[0]["v"] == value


def test_the_value_that_makes_text_of_numbers_is_named(zebra):
    zebra.load(column(["1", "2", "Total", "(3)", "4"]))
    assert "column 'v' is kept as text: no other type holds 'Total'" in zebra.notes
    zebra.load(column(["Ada", "Bob", "1"]))
    assert "kept as text" not in zebra.notes


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (['"1,234.5"', '"1,000"', "7"], [1234.5, 1000, 7]),
        (['"1.234,5"', "1.000"], [1234.5, 1000]),
        (['"2,500"', "1.5"], ["2,500", "1.5"]),
        (["\u221289.25", "1.5"], [-89.25, 1.5]),
        (["\u22125", "1\u00a0000"], [-5, 1000]),
        (['"100,200,300"', '"1,000"'], ["100,200,300", "1,000"]),
        (["\u22125"] * 300_000 + ['"1,234"'], ["\u22125"] * 300_000 + ["1,234"]),
    ],
    ids=["grouped", "grouped by points", "mixed", "minus", "spaced", "lists", "late doubt"],
)
def test_a_number_with_only_one_reading_needs_no_flag(zebra, texts, values):
    assert [row["v"] for row in zebra.load(column(texts))] == values
    assert ("--decimal" in zebra.notes) == isinstance(values[0], str)


@pytest.mark.parametrize(
    "texts",
    [["1.000000000000000056e-01", "2e+00"], ["2024-01-01 00:00:00", "2024-01-01T00:00:00Z"]],
)
def test_values_that_share_no_type_are_kept_with_a_note(zebra, texts):
    assert [row["v"] for row in zebra.load(column(texts))] == texts
    assert (
        "'v' is kept as text: no one type holds all its values unchanged; --schema" in zebra.notes
    )


def test_a_null_word_is_found_beside_escapes_and_its_lookalikes(zebra):
    texts = ["NA", "NB", '"NA"', "N", "NAN", "-"] * 2000
    values = [None, "NB", "NA", "N", "NAN", None] * 2000
    rows = zebra.load(column([*texts, '"N""A"', *texts]), "--null", "NA", "--null", "-")
    assert [row["v"] for row in rows] == [*values, 'N"A', *values]


def test_quotes_set_text_apart_from_nulls_unless_all_is_quoted(zebra):
    text = '"a","b","c"\n"NA","",NA\n"x","3",1\n'
    assert zebra.load(text, "--null", "NA")[0] == {"a": "NA", "b": "", "c": None}
    text = '"a","b","c"\n"","","NA"\n"x","3","1"\n'
    assert zebra.load(text, "--null", "NA")[0] == {"a": "", "b": None, "c": None}


def test_later_rows_and_other_columns_settle_a_spelling(zebra):
    zebra.load(column(["01/02/2024"] * 100_000 + ["13/02/2024"]))
    assert zebra.rows("t", "--limit", 1) == [{"id": 1, "v": "2024-02-01"}]
    assert zebra.load("a;b\n1.234;0,5\n") == [{"a": 1234, "b": 0.5}]
    assert zebra.load("a;b\n1.234;0.5\n") == [{"a": 1.234, "b": 0.5}]


def test_a_lone_column_keeps_nulls_and_other_delimiters(zebra):
    values = ["a;b", None, "", "1;2", "3;4", None]
    text = 'v\n"a;b"\n\n""\n"1;2"\n"3;4"\n\n'
    assert [row["v"] for row in zebra.load(text.replace("\n", "\r\n"))] == values
    assert zebra.run("export", "t").decode() == text


def test_every_type_goes_through_a_schema_and_back(zebra):
    values = {
        "null": "",
        "bool": "true",
        "int8": "-128",
        "uint64": "18446744073709551615",
        "float16": "0.1",
        "float": "3.4028235e+38",
        "decimal(38,10)": "-1234567890123456789012345678.0123456789",
        "date": "0001-01-01",
        "time(ns)": "23:59:59.999999999",
        'timestamp(us,"Asia/Tokyo")': "1969-12-31 23:59:59.000001Z",
        "duration(ms)": "-PT1.5S",
        "string": '"a,""b"""',
        "bytes": '"\\x00,\\xFF"',
        "bytes(2)": "\\x5Ca",
    }
    names = [f"c{i}" for i in range(len(values))]
    text = f"{','.join(names)}\n{','.join(values.values())}\n{',' * (len(values) - 1)}\n"
    schema = ", ".join(f"{name}:{type}" for name, type in zip(names, values, strict=True))
    full, empty = zebra.load(text, "--schema", schema)
    assert zebra.types() == list(values)
    assert zebra.run("export", "t").decode() == text
    assert (full["c3"], full["c10"], full["c12"]) == (2**64 - 1, "-PT1.5S", "\\x00,\\xFF")
    assert set(empty.values()) == {None}


def test_a_nested_column_holds_json(zebra):
    text = 'id,at\n1,"{""x"":[1,null],""s"":""a,b""}"\n2,\n'
    schema = ("--schema", "id:int, at:record(x:list(int), s:string)")
    assert [row["at"] for row in zebra.load(text, *schema)] == [{"x": [1, None], "s": "a,b"}, None]
    assert zebra.run("export", "t").decode() == text
    Path("in.csv").write_text(text + '3,"{""x"":[""y""]}"\n')
    assert "line 4, column 2 ('at')" in zebra.fail(1, "import", "in.csv", "u", *schema)
    zebra.run("import", "in.csv", "u", *schema, "--rejects", "bad.csv")
    assert zebra.rows("u") == zebra.rows("t")


def test_a_schema_matches_columns_by_name(zebra):
    schema = ("--schema", "b:string, a:int")
    assert zebra.load('a,b\n007,1\n"",""\n', *schema) == [{"b": "1", "a": 7}, {"b": "", "a": None}]
    assert zebra.load("x,1\n", *schema) == [{"b": "x", "a": 1}]
    assert "is empty" in zebra.fail(1, "import", "-", "u", *schema)
    assert zebra.load("", *schema, "--no-header") == []


@pytest.mark.parametrize(
    ("text", "schema", "message"),
    [
        ("a,b\n1,2\n3,x\ny,4\n", "a:int, b:int", "line 3, column 2 ('b'): 'x' is not a valid int"),
        ("a\n300\n", "a:int8", "out of range"),
        ("a\n1.005\n", "a:decimal(5,2)", "would be rounded"),
        ("a,b\n1,\n", "a:int, b:int NOT NULL", "line 2, column 2 ('b'): the value is missing"),
        ("a\n13/02/2024\n", "a:date", "--dates dmy"),
        ("a,c\n1,2\n", "a:int, b:int", "it lacks 'b'; it has 'c' besides"),
        ("a\n\x1b[2J\n", "a:int", "'\\x1B[2J'"),
    ],
)
def test_a_bad_value_is_named_with_its_place(zebra, text, schema, message):
    Path("in.csv").write_text(text)
    assert message in zebra.fail(1, "import", "in.csv", "t", "--schema", schema)
    assert zebra.files() == ["in.csv"]
