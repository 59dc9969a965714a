"""The golden tables must hold all that the format has, and spec/example.md the bytes of one."""

import shutil

import pytest

import example
import zebra_table as zt
from case import TABLES
from cases import CASES
from spec_reader import Table, lanes, schema
from spec_reader.cursor import checksum


@pytest.fixture(scope="module")
def tables():
    return [Table(TABLES / name) for name in CASES]


@pytest.fixture(scope="module")
def notes(tables):
    return [note for table in tables for notes in table.notes.values() for note in notes]


def numbers_known_to_the_library(label, path):
    """Gives a byte of the example each value in turn, with a right checksum."""
    shutil.copytree(TABLES / "example", path)
    (file,) = path.glob("*/*.data")
    blocks = example.blocks(Table(path).notes[str(file.relative_to(path))])
    block, field = next((block, note) for block in blocks for note in block if note.label == label)
    start, end = block[0].offset, block[-1].offset
    data, id = bytearray(file.read_bytes()), bytes.fromhex(file.stem)

    def is_known(number):
        data[field.offset] = number
        data[end : end + 8] = checksum(data[start:end], id, start).to_bytes(8, "little")
        file.write_bytes(data)
        return zt.verify(path)["status"] != "unsupported"

    return set(filter(is_known, range(256)))


@pytest.mark.parametrize("label", ["encoding", "codec of the page", "prediction"])
def test_all_that_the_library_knows_is_there(label, notes, tmp_path):
    present = {note.data[0] for note in notes if note.label == label}
    assert present == numbers_known_to_the_library(label, tmp_path / "forged")


def test_every_type_is_there(tables):
    shapes = [shape for table in tables for shape in table.definition["fields"]["shapes"]]
    assert {shape["type"] for shape in shapes} == set(range(len(schema.TYPES)))
    assert {shape["unit"] for shape in shapes} == set(range(len(schema.UNITS)))


def test_every_form_of_a_page_is_there(notes):
    def values(label):
        return [note.value for note in notes if note.label == label]

    assert {kind for kind, _ in values("vector, width")} == set(lanes.KINDS)
    assert {count > 0 for count in values("changes")} == {False, True}
    assert values("marks of patches")
    assert {number > 0 for _, number in values("listed patch")} == {False, True}
    assert set(values("page has repairs")) == {"no", "yes"}
    assert set(values("codec of the header")) > {"none"}
    assert max(values("length of the embedded column")) > 4096
    assert max(values("length of the bounds' prefix")) > 0
    assert max(values("shift")) > 0


def test_a_dictionary_out_of_order_is_there():
    (notes,) = (
        each
        for name, each in Table(TABLES / "dictionary_by_use").notes.items()
        if name.endswith(".data")
    )
    texts = [note.value for note in notes if note.label == "text"]
    assert texts != sorted(texts)


def test_every_feature_of_a_table_is_there(tables):
    keyed = [table for table in tables if table.keys]
    assert {table.keys.comparator for table in keyed} == {"memcmp", "reverse", "ignore-case"}
    assert any(table.bloom_filters for table in keyed)
    assert any(table.bloom_filters < table.stripes for table in keyed)
    assert any(table.stripes > len(table.contents["parts"]) for table in keyed)
    assert any(table.contents["merged"] for table in tables)
    assert any(table.dropped for table in tables)
    assert any(not table.is_closed and table.rows for table in tables)


def test_the_example_shows_every_byte_of_its_table():
    page = example.PAGE.read_text()
    lines = "".join(example.DUMP.findall(page)).splitlines()
    files = [TABLES / "example/state/0", *TABLES.glob("example/*/*.data")]
    shown = b"".join(bytes.fromhex(line[5:54]) for line in lines)
    assert shown == b"".join(file.read_bytes() for file in files)
    assert page == example.page_with_present_dumps()
