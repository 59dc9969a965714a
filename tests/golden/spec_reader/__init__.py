"""A second reader of Zebra tables, which shows that spec/ is enough to write one from.

It shares no code with the library, favours clarity over speed, and asserts what the spec promises.
Each module follows one page or section of the spec.
"""

from .table import Table

__all__ = ["Table"]
