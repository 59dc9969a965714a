"""Worker processes fill one table. Each task runs twice, and its rows are in the table once.

python examples/many_writers.py NEW_TABLE
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import zebra_table as zt


def run_task(path: str, task: int) -> str:
    inserter = zt.Writer(path).get_inserter(f"part-{task}")
    for number in range(task * 100, (task + 1) * 100):
        inserter.insert((number, number**2))
    return inserter.close()


if __name__ == "__main__":
    path = sys.argv[1]
    writer = zt.Writer(path, "number:long, square:long", sort="number", expect=3)
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(run_task, [path] * 6, [0, 0, 1, 1, 2, 2]))
    writer.close()
    print(outcomes.count("superseded"), "superseded,", zt.open(path).num_rows, "rows")
