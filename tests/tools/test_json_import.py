import csv
import gzip
import json
import random
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

ROWS = [
    {"id": 1, "s": 'a"\\\n}]é🦓', "pos": {"x": 1.5, "y": None}, "tags": ["a", "\\"], "on": True},
    {"id": None, "s": "", "pos": None, "tags": [], "on": False},
    {"id": -3, "s": None, "pos": {"x": None, "y": [[1], None]}, "tags": None, "on": None},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
FORMS = {
    "lines": LINES,
    "no last line end": LINES.rstrip(),
    "windows": "\ufeff" + LINES.replace("\n", "\r\n"),
    "old mac": LINES.replace("\n", "\r"),
    "end to end": LINES.replace("\n", ""),
    "side by side": LINES.replace("\n", " "),
    "blank lines": "\n" + LINES.replace("\n", " \n\t\n"),
    "escaped": "\n".join(map(json.dumps, ROWS)),
    "array": json.dumps(ROWS, separators=(",", ":")),
    "indented array": "\ufeff " + json.dumps(ROWS, indent=2).replace("\n", "\r\n"),
    "two arrays": json.dumps(ROWS[:1]) + "\n[]" + json.dumps(ROWS[1:]),
    "indented objects": "\n".join(json.dumps(row, indent=1) for row in ROWS),
}


def load(zebra, text, *flags, **options):
    shutil.rmtree("t", ignore_errors=True)
    Path("in.json").write_bytes(text.encode())
    zebra.run("import", "in.json", "t", *flags)
    zebra.notes = zebra.stderr
    return zebra.rows(**options)


def refusal(zebra, text, *flags):
    Path("in.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    message = zebra.fail(1, "import", "in.json", "t", *flags)
    assert zebra.files() == ["in.json"]
    return message


def lines(values):
    return "".join(f'{{"v":{value}}}\n' for value in values)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(zebra, form):
    assert load(zebra, FORMS[form]) == ROWS
    record = "record(x:double, y:list(list(long)))"
    assert zebra.types() == ["long", "string", record, "list(string)", "bool"]


@pytest.mark.parametrize("indent", ["lines", None, 1])
def test_rows_that_straddle_chunks(zebra, indent):
    rng = random.Random(1)
    signs = ['"', "\\", "{", "}", "[", "]", "\n", ",", "é", "x"]
    rows = [{"i": i, "s": ["".join(rng.choices(signs, k=i % 90))]} for i in range(30_000)]
    rows[20_000]["s"] = ['\\"{' * 500_000]
    text = (
        "\n".join(map(json.dumps, rows)) if indent == "lines" else json.dumps(rows, indent=indent)
    )
    assert load(zebra, text) == rows


def test_pipes_packed_and_several_files(zebra):
    zebra.run(
        "import", "-", "piped", "--format", "jsonl", stdin=gzip.compress(LINES.encode(), mtime=0)
    )
    assert zebra.rows("piped") == ROWS
    Path("a.jsonl.gz").write_bytes(gzip.compress(b'{"a":1}'))
    Path("b.json").write_text('[{"b":"x","a":2.5}]')
    zebra.run("import", "a.jsonl.gz", "b.json", "t")
    assert zebra.rows() == [{"a": 1, "b": None}, {"a": 2.5, "b": "x"}]


@pytest.mark.parametrize(
    ("values", "type"),
    [
        (["9223372036854775807", "null", "-9007199254740993"], "long"),
        (["12345678901234567890", "1"], "decimal(38,0)"),
        (["9007199254740993", "0.5"], "decimal(38,1)"),
        (["0.1234567890123456789012"], "decimal(38,22)"),
        (["1", "2.5", "1e300", "5E-324"], "double"),
        (["1" * 50, "2"], "string"),
        (["1e400", "1.5"], "string"),
        (['"00123"', '"1"', '"true"', '"null"'], "string"),
        (['"2024-02-29"', "null"], "date"),
        (['"2024-02-29"', '"2024-02-30"'], "string"),
        (["1", '"1"', "true", "[1]", '{"a":"\\n"}', "null"], "string"),
        (["0", "1", "1", '"e"'], "string"),
        (["[1]", '[2,"x"]', "[]"], "list(string)"),
        (["[]", "[null]"], "list(null)"),
        (["{}", "null"], "map(null)"),
        (['{"a\\u0000":1}'], "map(long)"),
    ],
)
def test_inference_changes_no_value(zebra, values, type):
    exact = {"parse_float": Decimal, "parse_int": Decimal}
    assert load(zebra, lines(values), **exact) == [{"v": json.loads(v, **exact)} for v in values]
    assert zebra.types() == [type]


def test_floats_that_json_lacks(zebra):
    rows = load(zebra, lines(["NaN", "-Infinity", '"inf"', "1"]))
    assert [row["v"] for row in rows] == ["nan", "-inf", "inf", 1]
    assert zebra.types() == ["double"]


@pytest.mark.parametrize("last", ['"1"', "0.5", "123456789012345678901", "[1]", '1,"new":2'])
def test_an_odd_value_far_down(zebra, last):
    text = lines(["7"] * 400_000 + [last])
    zebra.run("import", "-", "t", "--format", "jsonl", stdin=text.encode())
    exported = zebra.run("export", "t", "--format", "jsonl").splitlines()
    assert len(exported) == 400_001
    assert json.loads(exported[0])["v"] == 7
    assert json.loads(exported[-1]) == json.loads(lines([last]))


def test_repeated_keys(zebra):
    rows = load(zebra, lines(['{"a":1,"b":2,"a":3}']), object_pairs_hook=list)
    assert rows == [[("v", [("a", 1), ("b", 2), ("a", 3)])]]
    zebra.run("drop", "t")
    assert "line 2, column 'a': its key appears twice" in refusal(zebra, '{"a":1}\n{"a":1,"a":2}')


@pytest.mark.parametrize("count", [300, 5000])
def test_objects_with_many_keys_become_maps(zebra, count):
    rows = [{"v": {f"user{i}": {"n": i}}} for i in range(count)]
    assert load(zebra, json.dumps(rows)) == rows
    assert zebra.types() == ["map(record(n:long))"]


def test_wide_rows_stay_columns_unless_they_share_no_keys(zebra):
    rows = [{f"c{i}": i + row for i in range(3000)} for row in range(3)]
    assert load(zebra, json.dumps(rows)) == rows
    rows = [{f"c{i}": i} for i in range(3000)]
    assert load(zebra, json.dumps(rows)) == [{"value": row} for row in rows]
    assert "each is one map" in zebra.notes


def test_a_schema_matches_by_name(zebra):
    schema = "id:string, n:int8, at:date, raw, m:map(int, bool), p:list(float, 2), no:record(x)"
    text = '{"p":[1,2],"m":{"7":true},"raw":"\\\\x00a","at":"2024-02-29","n":"12","id":1.10}'
    expected = json.loads(text) | {"id": "1.10", "n": 12, "no": None}
    assert load(zebra, text, "--schema", schema) == [expected]
    assert load(zebra, "[ ]", "--schema", schema) == []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"id":1,"pos":{"x":300}}', "line 2, column 'pos.x': '300' is out of range for int8"),
        ('{"id":1.5}', "line 2, column 'id': '1.5' would be rounded"),
        ('{"pos":null}', "line 2, column 'id': it is NOT NULL"),
        ('{"id":1,"pos":[1]}', "line 2, column 'pos': expected an object, found an array"),
        ('{"id":1,"poss":1}', "line 2: the key 'poss' is not in the schema; did you mean 'pos'?"),
        ("null", "line 2: it is null"),
    ],
)
def test_a_bad_value_is_placed(zebra, row, message):
    flags = ["--schema", "id:long NOT NULL, pos:record(x:int8)"]
    assert f"in.json, {message}" in refusal(zebra, f'{{"id":0}}\n{row}\n', *flags)


@pytest.mark.parametrize(
    "row",
    [
        *['{"a":1', '{"a":', '{"a"', "{", '{"a":"x}', '{"a":1}}', '{"a":1} x', '{"a":1},'],
        *['{"a":1,}', '{"a":[1,]}', '{"a":[1}', '{"a":[1]]}', '{"a" 1}', "{a:1}", "{'a':1}"],
        *['{"a":01}', '{"a":1.}', '{"a":-}', '{"a":1e}', '{"a":nul}', '{"a":True}', '{"a":1 2}'],
        *['{"a":"x":1}', '{"a":"\\x"}', '{"a":"\\ud800"}', '{"a":"\t"}', '{"a":{"b":1}', "5", "[]"],
        '{"a":' + "[" * 100_000 + "]" * 100_000 + "}",
    ],
    ids=lambda row: row[:20],
)
def test_a_malformed_line_is_placed(zebra, row):
    assert "in.json, line 2:" in refusal(zebra, f'{{"a":null}}\n{row}\n{{"a":null}}\n')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "in.json is empty"),
        ("[]", "give --schema"),
        ('[\n{"a":1},\n', "line 3: the array is not closed"),
        ('[\n{"a":1},\n{"a":\n', "line 3: the object that starts here is not closed"),
        ('[\n{"a":1}\n{"a":1}]', "line 3: expected ',' or ']'"),
        ('[\n{"a":1},\n7]', "line 3: expected an object, found '7]'"),
        ('[\n{"a":1,\n"b":x}]', "line 3: it is not valid JSON: expected a value, found 'x'"),
        (b'{"a":"\xe9"}', "line 1: it is not UTF-8"),
    ],
)
def test_a_broken_file_is_refused(zebra, text, message):
    assert message in refusal(zebra, text)


def test_nesting_is_bounded(zebra):
    assert "more than 64 levels" in refusal(zebra, lines(["[" * 65 + "]" * 65]))
    text = lines(["[" * 64 + "1" + "]" * 64])
    assert load(zebra, text) == [json.loads(text)]


@pytest.mark.parametrize("flags", [[], ["--schema", "v:long"]])
def test_rejects(zebra, flags):
    rows = lines(range(200_000)).splitlines()
    bad = {0: '{"v":', 5: "[]", 150_000: '{"v":1,"v":2}', 199_999: '{"v":"'}
    for at, text in bad.items():
        rows[at] = text
    kept = load(zebra, "\n".join(rows), "--rejects", "bad.csv", *flags)
    assert [row["v"] for row in kept] == [i for i in range(200_000) if i not in bad]
    with open("bad.csv") as rejects:
        assert {int(row["line"]) - 1: row["text"] for row in csv.DictReader(rejects)} == bad


def test_damaged_rows_are_judged_as_python_judges_them(zebra):
    rng = random.Random(2)
    row = {"n": -10.5e30, "s": 'é"\\ long text', "r": {"l": [0, None], "m": {"k": [True]}}}
    signs = [*'{}[]",:\\ \t-+.eE019nu', ""]
    texts = []
    for _ in range(30_000):
        text = json.dumps(
            row, ensure_ascii=rng.random() < 0.5, separators=(",", rng.choice([":", ": "]))
        )
        for at in rng.choices(range(1, len(text) - 1), k=rng.randint(0, 2)):
            text = text[:at] + rng.choice(signs) + text[at + rng.randint(0, 1) :]
        texts.append(text if rng.random() < 0.9 else text[: rng.randrange(1, len(text))])
    schema = "n:double, s:string, r:record(l:list(double), m:map(list(bool)))"
    kept = iter(load(zebra, "\n".join(texts), "--schema", schema, "--rejects", "bad.csv"))
    with open("bad.csv") as rejects:
        problems = {int(row["line"]): row["problem"] for row in csv.DictReader(rejects)}
    assert 5000 < len(problems) < 25_000
    for line, text in enumerate(texts, 1):
        if line not in problems:
            assert next(kept) == json.loads(text)
        elif "not valid JSON" in problems[line]:
            with pytest.raises((json.JSONDecodeError, UnicodeEncodeError)):
                json.dumps(json.loads(text), ensure_ascii=False).encode()


def test_head_and_csv_show_json(zebra):
    load(zebra, lines(['{"a":["x,\\u009b",null]}', "null"]))
    assert zebra.run("export", "t").decode() == 'v\n"{""a"":[""x,\u009b"",null]}"\n\n'
    shown = zebra.run("head", "t").decode()
    assert '{"a":["x,' in shown
    assert "\u009b" not in shown


def test_penguins(zebra, public_data):
    source = public_data / "real/penguins.json"
    zebra.run("import", source, "t")
    assert zebra.rows() == json.loads(source.read_text())


def test_a_flag_for_csv_is_not_ignored(zebra):
    Path("in.jsonl").write_text('{"a":"NA"}')
    assert "only for CSV" in zebra.fail(2, "import", "in.jsonl", "t", "--null", "NA")
