"""Random filters in the filter language, with operands near to a table's own cells."""

OPERATORS = [b"<", b"<=", b"=", b"=", b"!=", b">=", b">"]
NUMBERS = {
    b"c00": b"byte:0", b"c01": b"int:1", b"c02": b"long:5", b"c03": b"short:1", b"c04": b"float:0",
    b"c05": b"double:2.5", b"c07": b"decimal:2.5", b"c08": b"int:0", b"r.x": b"long:-5",
    b"m#a": b"int:0", b"m#b": b"int:256",
}  # fmt: skip


def quoted(text):
    return b"'" + text.replace(b"'", b"''") + b"'"


def call(name, *arguments):
    words = [each if isinstance(each, bytes) else str(each).encode() for each in arguments]
    return name.encode() + b"Filter(" + b", ".join(words) + b")"


def unplanned(text):
    """The same filter, but that it has to see every row and cell."""
    everything = b"WHILE RowFilter(>=, 'binary:')"
    return everything if text is None else b"AllFilters(" + text + b", " + everything + b")"


class RandomFilters:
    def __init__(self, rng, results):
        self.rng = rng
        self.keys = [result.row for result in results]
        self.cells = [cell for result in results for cell in result.cells]

    def near(self, text):
        cut = text[: self.rng.randrange(len(text) + 1)]
        return self.rng.choice([text, text, text, cut, cut, text + b"\0", cut + b"\xff"])

    def test(self, text):
        rng = self.rng
        if rng.random() < 0.8:
            kind = rng.choice([b"binary:", b"binary:", b"binaryprefix:"])
            return rng.choice(OPERATORS) + b", " + quoted(kind + self.near(text))
        other = rng.choice([b"substring:a", b"substring:1", b"regexstring:^[ak]", b"bitand:a"])
        return rng.choice([b"=", b"!="]) + b", " + quoted(other)

    def flag(self):
        return self.rng.random() < 0.5

    def key_filter(self):
        rng = self.rng
        key = rng.choice(self.keys)
        low, high = sorted(self.near(rng.choice(self.keys)) for _ in range(2))
        fuzzy = key or b"k"
        mask = bytes(rng.choice(b"01") for _ in fuzzy)
        ranges = quoted(low), self.flag(), quoted(high + b"!"), self.flag(), quoted(key)
        return rng.choice(
            [
                call("Row", self.test(key)),
                call("Prefix", quoted(self.near(key))),
                call("InclusiveStop", quoted(self.near(key))),
                call("FuzzyRow", quoted(fuzzy), quoted(mask)),
                call("MultiRowRange", *ranges),
                call("RandomRow", 0.5, rng.randrange(9)),
            ]
        )

    def column_filter(self):
        rng = self.rng
        cell = rng.choice(self.cells)
        low, high = sorted(self.near(rng.choice(self.cells).qualifier) for _ in range(2))
        return rng.choice(
            [
                call("Family", self.test(cell.family)),
                call("Qualifier", self.test(cell.qualifier)),
                call("ColumnPrefix", quoted(self.near(cell.qualifier))),
                call("MultipleColumnPrefix", *map(quoted, sorted({low, high}))),
                call("ColumnRange", quoted(low), self.flag(), quoted(high), self.flag()),
            ]
        )

    def value_filter(self):
        rng = self.rng
        cell = rng.choice(self.cells)
        column = quoted(cell.family), quoted(cell.qualifier)
        test = self.test(cell.value)
        if cell.qualifier in NUMBERS and self.flag():
            test = rng.choice(OPERATORS) + b", " + quoted(NUMBERS[cell.qualifier])
        return rng.choice(
            [
                call("Value", self.test(cell.value)),
                call("ColumnValue", *column, test),
                call("SingleColumnValue", *column, test),
                call("SingleColumnValue", *column, test, True, self.flag()),
                call("SingleColumnValue", *column, test, self.flag(), self.flag()),
                call("SingleColumnValueExclude", *column, test, self.flag(), self.flag()),
                call("Timestamps", *rng.sample(range(5), 2)),
            ]
        )

    def other_filter(self):
        rng = self.rng
        cell = rng.choice(self.cells)
        qualifier = quoted(cell.qualifier)
        return rng.choice(
            [
                call("Page", rng.randrange(8)),
                call("Page", rng.randrange(8)),
                call("KeyOnly", self.flag()),
                call("FirstKeyOnly"),
                call("ColumnPagination", rng.randrange(3), rng.choice([0, 1, qualifier])),
                call("ColumnCountGet", rng.randrange(12)),
                call("FirstKeyValueMatchingQualifiers", qualifier),
                call("DependentColumn", quoted(cell.family), qualifier, self.flag()),
            ]
        )

    def filter(self, depth=2):
        rng = self.rng
        if depth == 0 or rng.random() < (0.3 if depth == 2 else 0.75):
            kinds = [self.key_filter, self.column_filter, self.value_filter, self.other_filter]
            return rng.choices(kinds, [2, 2, 4, 1.5])[0]()
        if rng.random() < 0.1:
            return rng.choice([b"SKIP (", b"WHILE ("]) + self.filter(depth - 1) + b")"
        members = [self.filter(depth - 1) for _ in range(rng.choice([2, 2, 3]))]
        return b"(" + rng.choice([b" AND ", b" AND ", b" OR "]).join(members) + b")"

    def scan(self):
        """Keyword arguments for a scanner."""
        rng = self.rng
        scan = {"filter": self.filter() if rng.random() < 0.93 else None, "columns": None}
        if rng.random() < 0.3:
            cells = [cell for cell in rng.sample(self.cells, 4) if cell.family]
            scan["columns"] = [cell[:2] if self.flag() else cell.family for cell in cells]
        scan["versions"] = rng.choice([1, 1, 2, 9])
        scan["reversed"] = rng.random() < 0.25
        if rng.random() < 0.2:
            scan["time_range"] = tuple(sorted(rng.choices([0, 0, 1, 2, 3, 5], k=2)))
        if rng.random() < 0.15:
            scan["limit"] = rng.randrange(9)
        if rng.random() < 0.1:
            scan["where"] = "ts <> 2"
        return scan
