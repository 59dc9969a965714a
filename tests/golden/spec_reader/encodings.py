"""spec/encodings.md. Each function reads a header after its id, and gives a Decoder of pages."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from .lanes import read_lane, read_words
from .schema import LONG, TEXT, signed

EMBEDDED_PAGE, RESTART = 4096, 128


@dataclass
class Decoder:
    read: Callable  # From a page and its number of values, those values.
    of_code: Callable | None = None  # If a page is just a lane of codes, the value of one.


def _coded(of_code):
    return Decoder(lambda page, count: [*map(of_code, read_lane(page, count))], of_code)


def _embedded(header, stored):
    length = header.number(4, "length of the embedded column")
    decoder = read_header(header, stored)
    counts = [min(EMBEDDED_PAGE, length - at) for at in range(0, length, EMBEDDED_PAGE)]
    return [value for count in counts for value in decoder.read(header, count)]


def frame(header, stored):
    base, step = header.number(8, "base", signed=True), header.number(8, "step")
    greatest = header.number(8, "greatest offset")

    def value(offset):
        assert offset <= greatest
        return stored.from_rank(signed(base + offset * step, 8))

    return _coded(value)


def wide_frame(header, stored):
    value = frame(header, stored).of_code
    return Decoder(lambda page, count: [*map(value, read_words(page, count, 8))])


def words(header, stored):
    return Decoder(lambda page, count: read_words(page, count, stored.width))


def alp(header, stored):
    exponent, repaired = header.number(1, "exponent"), header.choice("repaired", ["no", "yes"])
    digits = read_header(header, LONG)

    def value(bits):
        return stored.float_bits(float(signed(bits, 8)) / float(10**exponent))

    def read(page, count):
        values = [*map(value, digits.read(page, count))]
        if repaired == "no" or page.choice("page has repairs", ["no", "yes"]) == "no":
            return values
        repairs = read_words(page, count, stored.width)
        return [bits ^ repair for bits, repair in zip(values, repairs, strict=True)]

    has_codes = digits.of_code and repaired == "no"
    return _coded(lambda code: value(digits.of_code(code))) if has_codes else Decoder(read)


def dictionary(header, stored):
    values = _embedded(header, stored)
    assert len(set(values)) == len(values)
    assert stored == TEXT or values == sorted(values, key=stored.rank)
    return _coded(values.__getitem__)


def plain(header, stored):
    return Decoder(
        lambda page, count: [page.bytes(n, "text", bytes) for n in read_lane(page, count)]
    )


def symbols(header, stored):
    table = _embedded(header, TEXT)

    def read(page, count):
        lengths = read_lane(page, count)
        pieces = (table[code] for code in read_lane(page, sum(lengths)))
        return [b"".join(islice(pieces, length)) for length in lengths]

    return Decoder(read)


def prefix(header, stored):
    suffixes = read_header(header, TEXT)

    def read(page, count):
        shared, value, values = read_lane(page, count), b"", []
        assert not any(shared[::RESTART])
        for length, suffix in zip(shared, suffixes.read(page, count), strict=True):
            value = value[:length] + suffix
            values.append(value)
        return values

    return Decoder(read)


def float_bits(header, stored):
    shift, sign = header.number(1, "shift"), 1 << 8 * stored.width - 1

    def value(n):
        return (n & 1) * sign | ((n >> 1 << shift) + stored.float_bits(1.0)) % sign

    return Decoder(lambda page, count: [*map(value, read_words(page, count, stored.width))])


# In the order of their ids.
ENCODINGS = {
    each.__name__.replace("_", " "): each
    for each in [frame, wide_frame, words, alp, dictionary, plain, symbols, prefix, float_bits]
}


def read_header(header, stored):
    return ENCODINGS[header.choice("encoding", [*ENCODINGS])](header, stored)
