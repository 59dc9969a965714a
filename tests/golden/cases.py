"""The golden tables, which every later release must read. This writes those that are missing.

    python tests/golden/cases.py

Never replace one that a release has held.
"""

import example
import nested_cases
import protocol_cases
import sorted_cases
import value_cases
from case import TABLES

MODULES = [example, value_cases, nested_cases, sorted_cases, protocol_cases]
CASES = {make.__name__: make for module in MODULES for make in module.CASES}

if __name__ == "__main__":
    for name, make in CASES.items():
        if not (TABLES / name).exists():
            make().write(TABLES / name)
    example.PAGE.write_text(example.page_with_present_dumps())
