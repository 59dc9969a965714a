"""Runs seeded random scans and gets on Zebra and on HBase, and compares them cell for cell.

python tests/hbase/compare_scans.py --tables 150
"""

import argparse
import collections
import random
import sys
import tempfile
from pathlib import Path

from hbase_judge import HBaseError, Judge
from random_scans import RandomScans, nodes, spell
from random_tables import NEWEST, random_table

import zebra_table as zt

API_ONLY = {"FuzzyRowFilter", "MultiRowRangeFilter", "RandomRowFilter"}
API_ONLY |= {"FirstKeyValueMatchingQualifiersFilter"}
CORRECTED_IF_REVERSED = {"SKIP", "WHILE", "PrefixFilter", "ColumnPrefixFilter", "ColumnRangeFilter"}
PARSED_COMPARATORS = (b"binary:", b"binaryprefix:", b"substring:", b"regexstring")


def zebra_results(table, scan):
    options = dict(scan)
    if "filter" in scan:
        options["filter"] = spell(scan["filter"])
    if "columns" in scan:
        options["columns"] = [c if len(c) == 2 else c[0] for c in scan["columns"]]
    row = options.pop("row", None)
    results = table.scanner(**options) if row is None else table.get_cells(row, **options)
    return [[(result.row, *cell) for cell in result.cells] for result in results]


def suits_hbase_parser(filter, reversed):
    """Whether HBase's language has all of it, and none of it needs correcting."""
    for node in nodes(filter):
        name, *arguments = node
        comparators = [
            after for op, after in zip(arguments, node[2:], strict=False) if type(op) is str
        ]
        if (
            name in API_ONLY
            or name == "MultipleColumnPrefixFilter"
            or (name in CORRECTED_IF_REVERSED and reversed)
            or (name in ("AllFilters", "AnyFilter") and len(arguments) < 2)
            or (name == "ColumnPaginationFilter" and isinstance(arguments[1], bytes))
            or not all(comparator.startswith(PARSED_COMPARATORS) for comparator in comparators)
        ):
            return False
    return True


def with_draws(table, node):
    """Gives each RandomRowFilter the keys that Zebra's keeps, in place of its chance and seed."""
    if not isinstance(node, list):
        return node
    if node[0] == "RandomRowFilter":
        return [node[0], *(cells[0][0] for cells in zebra_results(table, {"filter": node}))]
    return [with_draws(table, item) for item in node]


def hbase_results(judge, table, scan, counts):
    if "filter" not in scan:
        return judge.results(**scan)
    if suits_hbase_parser(scan["filter"], "reversed" in scan):
        try:
            results = judge.results(**scan | {"filter": spell(scan["filter"])})
            counts["  read by HBase's own parser"] += 1
            return results
        except HBaseError as error:
            if "unparsed" not in str(error):  # It refuses some sound groups.
                raise
    return judge.results(**scan | {"filter": with_draws(table, scan["filter"])})


def compare(judge, folder, seed, scans, counts):
    """Yields a report for each scan of one table on which the two differ."""
    rng = random.Random(seed)
    data = random_table(rng, rows=500 if seed % 50 == 49 else rng.randint(1, 25))
    table = data.write(folder)
    # A flush discards the versions beyond VERSIONS, which a time range could bring to light.
    judge.load(data.families, data.cells(), flush=min(data.families.values()) > NEWEST)
    generator = RandomScans(rng, data)
    for _ in range(scans):
        scan = generator.next()
        try:
            actual = zebra_results(table, scan)
        except zt.InvalidArgument as error:
            actual = "refused" if "batch" in str(error) else error
        try:
            expected = hbase_results(judge, table, scan, counts)
        except HBaseError as error:
            expected = "refused" if "IncompatibleFilter" in str(error) else error
        if actual != expected:
            counts["differ"] += 1
            yield seed, scan, expected, actual
        elif actual == "refused":
            counts["refused by both"] += 1
        else:
            counts["agree"] += 1
            counts["  with cells"] += bool(actual)
            counts["  gets"] += "row" in scan
            counts["  reversed"] += "reversed" in scan
            counts["  on unions"] += len(data.parts) > 1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0, help="of the first table")
    parser.add_argument("--tables", type=int, default=150)
    parser.add_argument("--scans", type=int, default=160, help="of each table")
    options = parser.parse_args()
    counts = collections.Counter({"differ": 0, "agree": 0})
    with tempfile.TemporaryDirectory() as scratch, Judge(scratch) as judge:
        for seed in range(options.seed, options.seed + options.tables):
            with tempfile.TemporaryDirectory() as folder:
                for difference in compare(judge, Path(folder), seed, options.scans, counts):
                    print("seed {}: {}\n  HBase: {}\n  Zebra: {}".format(*difference))
    print(*(f"{count:8} {what}" for what, count in counts.items()), sep="\n")
    return counts["differ"] != 0


if __name__ == "__main__":
    sys.exit(main())
