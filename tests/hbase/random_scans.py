"""Random scans and gets. A filter is a list of its name and its arguments; operators are str."""

import itertools

from random_tables import DECIMALS, LONGS, NEWEST, QUALIFIERS, TEXTS, TYPED, VALUES

OPERATORS = ["<", "<=", "=", "!=", ">=", ">"]
REGEXES = [
    "a",
    "^a",
    "b$",
    "^a.b$",
    "^.$",
    "^..$",
    "^$",
    "a|c",
    "[^a]",
    r"\d+",
    "(?i)AB",
    "é",
    "É$",
]
REGEXES += [r"\p{Alpha}{2}", r"\p{L}$", r"\u00e9", r"a\.b", r"\Qa.\E", "(?m)^b", "(?iu)É", r"(a)\1"]
REGEXES += [r"\x00", r"[\p{Upper}9]", "(?<=a)b", r"\w\W", r"\0141"]
ENDS = [slice(1), slice(2), slice(4), slice(-1, None), slice(-3, None)]
ROW_LEVEL = {"SingleColumnValueFilter", "SingleColumnValueExcludeFilter", "DependentColumnFilter"}
ROW_LEVEL |= {"PageFilter", "RandomRowFilter", "SKIP", "WHILE"}


def nodes(filter):
    yield filter
    for argument in filter[1:]:
        if isinstance(argument, list):
            yield from nodes(argument)


def spell(node, within=None):
    """In the filter language, with no more parentheses than it needs."""
    if isinstance(node, bytes):
        return b"'" + node.replace(b"'", b"''") + b"'"
    if not isinstance(node, list):
        return str(node).lower().encode()
    name, *arguments = node
    if name in ("SKIP", "WHILE"):
        return name.encode() + b" " + spell(arguments[0], name)
    if name in ("AllFilters", "AnyFilter") and len(arguments) > 1:
        text = (b" AND " if name == "AllFilters" else b" OR ").join(
            spell(a, name) for a in arguments
        )
        bare = within is None or (within, name) == ("AnyFilter", "AllFilters")
        return text if bare else b"(" + text + b")"
    return name.encode() + b"(" + b", ".join(map(spell, arguments)) + b")"


class RandomScans:
    def __init__(self, rng, table):
        self.rng = rng
        self.table = table
        self.shortest = min(map(len, table.keys))

    def next(self):
        """Arguments of `Table.scanner`, or with `row` of `Table.get_cells`."""
        rng, scan = self.rng, {}
        if rng.random() < 0.95:
            scan["filter"] = self.filter(rng.choice([0, 1, 1, 2, 2, 3]))
        if rng.random() < 0.25:
            scan["columns"] = [self.column()[: rng.randint(1, 2)] for _ in range(rng.randint(1, 4))]
        if rng.random() < 0.5:
            scan["versions"] = rng.choice([1, 2, 3, 100])
        if rng.random() < 0.2:
            start = rng.randint(0, NEWEST) if self.table.versioned else 0
            scan["time_range"] = (start, rng.randint(start, NEWEST + 3))
        if rng.random() < 0.08:
            return {"row": self.key(), **scan}
        if rng.random() < 0.35:
            scan["reversed"] = True
        bounds = sorted(
            [self.key(), self.key()], reverse=("reversed" in scan) ^ (rng.random() < 0.05)
        )
        for end, key in zip(("start", "stop"), bounds, strict=True):
            if rng.random() < 0.25:
                scan |= {end: key, f"include_{end}": self.flag()}
        if rng.random() < 0.15:
            scan["limit"] = rng.randint(1, 6)
        names = {node[0] for node in nodes(scan.get("filter", [""]))}
        if rng.random() < (0.01 if names & ROW_LEVEL else 0.3):
            scan["batch"] = rng.randint(1, 4)
        return scan

    def filter(self, depth):
        rng = self.rng
        if depth == 0:
            return self.leaf()
        name = rng.choices(["AllFilters", "AnyFilter", "SKIP", "WHILE"], [5, 5, 1, 1])[0]
        count = 1 if name in ("SKIP", "WHILE") else rng.choices(range(5), [1, 2, 30, 10, 3])[0]
        filter = [name, *(self.filter(rng.randrange(depth)) for _ in range(count))]
        if name == "SKIP" and any(node[0] == "MultiRowRangeFilter" for node in nodes(filter)):
            return filter[1]  # HBase throws a NullPointerException.
        return filter

    def leaf(self):
        rng, flag, qualifier = self.rng, self.flag, self.qualifier
        families = [name.encode() for name in self.table.families]

        def few(make, least=0):
            return [make() for _ in range(rng.randint(least, 3))]

        def single_column():
            return [*self.column_test(), *rng.choice([[], [flag(), flag()], [True, True]])]

        def dependent_column():
            test = self.column_test(any_operator=True)
            return [*test[:2], flag(), *test[2:]][: rng.choice([2, 3, 5])]

        arguments = {
            "RowFilter": lambda: self.test(self.table.keys),
            "PrefixFilter": lambda: [self.prefix()],
            "InclusiveStopFilter": lambda: [self.key()],
            "FuzzyRowFilter": lambda: [*itertools.chain(*few(self.fuzzy_pattern, 1))],
            "MultiRowRangeFilter": lambda: rng.choice([self.ranges(), few(self.prefix, 1)]),
            "RandomRowFilter": lambda: [rng.choice([0, 0.3, 0.5, 0.8, 1]), rng.randint(-9, 9)],
            "PageFilter": lambda: [rng.randint(0, 9)],
            "FamilyFilter": lambda: self.test(families),
            "QualifierFilter": lambda: self.test(QUALIFIERS),
            "ColumnPrefixFilter": lambda: [qualifier()],
            "MultipleColumnPrefixFilter": lambda: [*dict.fromkeys(few(qualifier))],
            "ColumnRangeFilter": lambda: [qualifier(), flag(), qualifier(), flag()],
            "ColumnPaginationFilter": lambda: [
                rng.randint(0, 4),
                rng.choice([0, 1, 3, qualifier()]),
            ],
            "ColumnCountGetFilter": lambda: [rng.randint(0, 12)],
            "FirstKeyOnlyFilter": list,
            "FirstKeyValueMatchingQualifiersFilter": lambda: few(qualifier),
            "ValueFilter": lambda: self.test(VALUES),
            "ColumnValueFilter": self.column_test,
            "SingleColumnValueFilter": single_column,
            "SingleColumnValueExcludeFilter": single_column,
            "DependentColumnFilter": dependent_column,
            "TimestampsFilter": lambda: few(lambda: rng.choice([0, rng.randint(0, NEWEST)])),
            "KeyOnlyFilter": lambda: rng.choice([[], [True], [False]]),
        }
        name = rng.choice([*arguments, "SingleColumnValueFilter", "ValueFilter"])
        return [name, *arguments[name]()]

    def test(self, samples, any_operator=False):
        rng = self.rng
        sample = rng.choice(samples)
        kind = rng.choice([*range(8), 0, 0, 1])
        op = rng.choice(OPERATORS if any_operator or kind not in (2, 3) else ["=", "!="])
        if kind == 1:
            return [op, b"binaryprefix:" + sample[: rng.randint(0, 3)]]
        if kind == 2:
            return [op, b"substring:" + rng.choice(TEXTS)[rng.choice(ENDS)].encode()]
        if kind == 3:
            name = rng.choice(["regexstring", "regexstringnocase", "regexbytes"])
            return [op, f"{name}:{rng.choice(REGEXES)}".encode()]
        if kind == 4:
            return [op, rng.choice([b"bitand:", b"bitor:", b"bitxor:"]) + sample]
        if kind == 5:
            return [op, b"null:"]
        # HBase reads past the end of what is too short for a component.
        shortest = min(map(len, samples))
        if kind == 6 and shortest > 0:
            offset = rng.randrange(shortest)
            return [op, b"binarycomponent:%d:%b" % (offset, sample[offset:shortest][:2])]
        return [op, b"binary:" + sample]

    def column_test(self, any_operator=False):
        rng, column = self.rng, self.column()
        if column == (b"t", b"n") and rng.random() < 0.8:
            return [*column, rng.choice(OPERATORS), b"long:%d" % rng.choice(LONGS)]
        if column == (b"t", b"d") and rng.random() < 0.8:
            number = rng.choice([*DECIMALS, "1", "1.000", "-1.285", "1e2", "0.005"])
            return [*column, rng.choice(OPERATORS), f"decimal:{number}".encode()]
        return [*column, *self.test(VALUES, any_operator)]

    def column(self):
        family = self.rng.choice([*self.table.families]).encode()
        return family, self.rng.choice([*TYPED] * 4 + [b"x"] if family == b"t" else QUALIFIERS)

    def qualifier(self):
        return self.column()[1]

    def flag(self):
        return self.rng.random() < 0.5

    def key(self):
        key = self.rng.choice(self.table.keys)
        near = [
            key[: self.rng.randint(1, len(key))],
            key + bytes([self.rng.choice(self.table.alphabet)]),
        ]
        return self.rng.choice([key, key, *near])

    def prefix(self):
        return self.key()[: self.rng.choice([0, 1, 1, 1, 2, 2, 3, 9])]

    def ranges(self):
        """They may touch, but HBase goes wrong in joining those that overlap."""
        rng, flag = self.rng, self.flag
        ends = sorted({self.key() for _ in range(rng.randint(1, 6))})
        if len(ends) == 1:
            return [ends[0], True, ends[0], True]
        ends[0], ends[-1] = (b"" if rng.random() < 0.2 else end for end in (ends[0], ends[-1]))
        ranges = [[start, flag(), stop, flag()] for start, stop in itertools.pairwise(ends)]
        return [*itertools.chain(*rng.sample(ranges, rng.randint(1, min(3, len(ranges)))))]

    def fuzzy_pattern(self):
        # In HBase, whether a key shorter than the pattern matches depends on the keys before it.
        key = self.rng.choice(self.table.keys)[: self.rng.randint(1, self.shortest)]
        return [key, bytes(self.rng.choices([0, 1], k=len(key)))]
