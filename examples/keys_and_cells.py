"""Writes versioned rows with nested values, then reads them by key, by range and as HBase's cells.

python examples/keys_and_cells.py NEW_TABLE
"""

import sys

import pyarrow as pa

import zebra_table as zt

path = sys.argv[1]
writer = zt.Writer(
    path,
    "user:string, seen:long, home:record(city:string, floor:int), tags:map(string)",
    storage="[user, seen, home] AS info; [tags] AS tags",
    sort="user",
    version_column="seen",
)
with writer.get_sorting_inserter("part-0") as inserter:
    inserter.insert(("grace", 12, {"city": "New York", "floor": 9}, None))
    inserter.insert(("ada", 10, {"city": "London", "floor": 1}, {"likes": "engines"}))
    inserter.insert(("alan", 15, {"city": "Wilmslow", "floor": 0}, {"likes": "runs"}))
    inserter.insert(("ada", 20, {"city": "Paris", "floor": 3}, None))
writer.close()

table = zt.open(path)
print([row["home"] for row in table.get("ada")])
print(pa.table(table.take([3, 0], ["user"])).to_pydict())
print(pa.table(table.read("user, home.city", stop="b", latest=True)).to_pydict())
print(pa.table(table.read(["user"], where="tags['likes'] = 'runs'")).to_pydict())

for result in table.scanner(["tags"], filter="ValueFilter(=, 'substring:engine')"):
    print(result.row, {cell.qualifier: cell.value for cell in result.cells})
