"""Measures Zebra against its peers, in turn, on the same cores, with a warm page cache.

A ratio is the peer's size or median time over Zebra's: above 1 Zebra wins. Zebra runs with its
defaults, and syncs what it writes. Each setting of each peer is tried first. Those that are clearly
beaten stop there and are marked ~; the others have their results checked and are then timed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import corners
import datasets
import generated
import hbase_scans
import held_out
import lookups
import scans
import shapes
import text
import tpch
import verify
import writes
from engines import CORES, PEERS, VERSIONS
from session import HEADER, Session, remove

DATASETS = datasets.DATASETS | generated.DATASETS | held_out.DATASETS
ROWS = {
    "write": writes.write,
    "size": writes.size,
    "scan": scans.full_scan,
    "filter": scans.filtered_scan,
    "engines": tpch.engines,
    "get": lookups.get,
    "take": lookups.take,
    "import": text.csv_import,
    "json": text.json_import,
    "export": text.csv_export,
    "sort": writes.sorted_write,
    "insert": writes.row_insert,
    "verify": verify.verify,
    "memory": text.memory,
    **corners.ROWS,
}
INSERTER_MEMORY = "inserter-memory"  # Needs no data set.


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run", description=__doc__, allow_abbrev=False)
    for flag, choices in [
        ("--rows", [*ROWS, *shapes.ROWS, "hbase", INSERTER_MEMORY]),
        ("--sets", [*DATASETS]),
        ("--peers", PEERS),
    ]:
        parser.add_argument(flag, nargs="*", choices=choices, default=choices, help="default: all")
    parser.add_argument("--query", default="", help="only the scans whose name holds this text")
    parser.add_argument("--scale", type=float, default=1, help="of TPC-H lineitem (default: 1)")
    parser.add_argument("--repeats", type=int, default=5, help="default: 5")
    parser.add_argument(
        "--one-thread", action="store_true", help="hold Zebra and every peer to one core"
    )
    parser.add_argument("--avx2", action="store_true", help="build Zebra without AVX-512")
    parser.add_argument("--every-peer", action="store_true", help="time beaten peers in full too")
    parser.add_argument(
        "--no-check", dest="check", action="store_false", help="skip the comparing of results"
    )
    parser.add_argument(
        "--data", type=Path, default="build-data", help="keeps the data sets and the peers' files"
    )
    parser.add_argument("--save", type=Path, help="append the results here, for bench/report.py")
    return parser.parse_args()


def inserter_memory(session: Session) -> None:
    table = session.scratch / "table"
    script = Path(__file__).with_name("inserter_memory.py")
    cases = [(form, columns, 400) for form in ("rows", "batches") for columns in (10, 10_000)]
    for form, columns, megabytes in [*cases, ("unsorted", 10, 2700)]:
        arguments = [sys.executable, script, table, form, str(columns), str(megabytes)]
        growth = int(subprocess.check_output(arguments))
        remove(table)
        session.record(f"{form}, {columns:,} columns, {megabytes} MB", "MiB", growth)


def main() -> None:
    options = parse_options()
    if options.one_thread and CORES > 1:
        # The libraries size their thread pools as they load, so the process starts again.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        os.execv(sys.executable, sys.orig_argv)
    options.data.mkdir(parents=True, exist_ok=True)
    print(f"{CORES} cores; medians of {options.repeats}; {', '.join(VERSIONS)}")
    print("~ marks the best of one or two tries, unchecked, of a peer that was clearly beaten")
    if not options.check:
        print("Results are not checked")
    rows = [ROWS[name] for name in options.rows if name in ROWS]
    with tempfile.TemporaryDirectory(dir=options.data) as scratch:
        for name in options.sets if rows else []:
            data = DATASETS[name](options.data, options.scale)
            print(f"\n{data.name}: {data.table.num_rows:,} rows\n{HEADER}")
            session = Session(data.name, data, options, Path(scratch))
            if session.is_huge:
                print("For lack of memory, Polars neither writes these rows nor collects them")
            for row in rows:
                row(session)
        for make, row in [shapes.ROWS[name] for name in options.rows if name in shapes.ROWS]:
            data = make(options.data)
            print(f"\n{data.name}: {data.table.num_rows:,} rows\n{HEADER}")
            row(Session(data.name, data, options, Path(scratch)))
        if "hbase" in options.rows:
            hbase_scans.run(options, Path(scratch))
        if INSERTER_MEMORY in options.rows:
            print("\nthe memory of one inserter")
            inserter_memory(Session("one inserter", None, options, Path(scratch)))


if __name__ == "__main__":
    main()
