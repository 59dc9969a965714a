"""The golden tables, which every later release must read. This writes those that are missing.

    python tests/golden/cases.py [--again]

--again replaces them all, which is right only as long as no release has written this format.
"""

import shutil
import sys

import example
import nested_cases
import protocol_cases
import sorted_cases
import value_cases
from case import TABLES

MODULES = [example, value_cases, nested_cases, sorted_cases, protocol_cases]
CASES = {make.__name__: make for module in MODULES for make in module.CASES}

if __name__ == "__main__":
    if sys.argv[1:] == ["--again"]:
        shutil.rmtree(TABLES)
    TABLES.mkdir(exist_ok=True)
    for name, make in CASES.items():
        if not (TABLES / name).exists():
            make().write(TABLES / name)
    example.PAGE.write_text(example.page_with_present_dumps())
