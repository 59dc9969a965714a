"""Which stored columns each field has, and how its values come out of them: spec/nesting.md."""

from collections import defaultdict

from .schema import UINT8, UINT32


class Layout:
    """Plans a reader for each column, and so learns the stored columns of each group.

    A reader takes a stripe and a number of values, and gives those values. A stripe is a function
    from a stored column, which is a group and a position in it, to its values.
    """

    def __init__(self, columns, groups, dropped):
        self.dropped = dropped
        self.types = [[] for _ in groups]
        self.owners = {}  # For a path that is placed as a whole, its group.
        self.sharers = defaultdict(set)  # For the path of a map, the groups that list keys of it.
        for number, group in enumerate(groups):
            self.owners |= {(column,): number for column in group["columns"]}
            for piece in group["pieces"]:
                if piece["keys"]:
                    self.sharers[tuple(piece["path"])].add(number)
                else:
                    self.owners[tuple(piece["path"])] = number
        self.readers = [self._plan(field, (i,), None, False) for i, field in enumerate(columns)]

    def add(self, group, type):
        self.types[group].append(type)
        return group, len(self.types[group]) - 1

    def _groups_within(self, path):
        groups = {group for other, group in self.owners.items() if other[: len(path)] == path}
        for other, sharers in self.sharers.items():
            groups |= sharers if other[: len(path)] == path else set()
        return sorted(groups)

    def _plan(self, field, path, group, optional):
        group = self.owners.get(path, group)
        optional = optional or field.shape["nullable"]
        if path in self.sharers:
            groups = [*sorted(self.sharers[path] - {group}), group]
            shares = {each: self._in_groups(field, path, [each], optional) for each in groups}
            return _merged([read for each, read in shares.items() if each not in self.dropped])
        groups = self._groups_within(path) if group is None else [group]
        return self._in_groups(field, path, groups, optional)

    def _in_groups(self, field, path, groups, optional):
        if field.children:
            presences = [self.add(group, UINT8) for group in groups if optional]
            read = self._nested(field, path, groups[0] if len(groups) == 1 else None, optional)
            read = _masked(read, [each for each in presences if each[0] not in self.dropped])
        else:
            read = _scalars(field, self.add(groups[0], field.stored))
        return read if set(groups) - self.dropped else _nulls

    def _nested(self, field, path, group, optional):
        ends = self.add(group, UINT32) if field.type in ("list", "map") else None
        children = {
            child.name: self._plan(child, (*path, i), group, optional and not ends)
            for i, child in enumerate(field.children)
        }
        if field.type == "record":
            return _records(children)
        (items,) = children.values()
        return _lists(_pairs(items) if field.type == "map" else items, ends, field.shape["size"])


def _nulls(stripe, count):
    return [None] * count


def _scalars(field, column):
    def read(stripe, count):
        assert len(stripe(column)) == count
        return [*map(field.value, stripe(column))]

    return read


def _masked(values, presences):
    def read(stripe, count):
        present = zip(values(stripe, count), stripe(presences[0]), strict=True)
        assert all(stripe(each) == stripe(presences[0]) for each in presences)
        return [None if presence is None else value for value, presence in present]

    return read if presences else values


def _records(fields):
    def read(stripe, count):
        rows = zip(*(field(stripe, count) for field in fields.values()), strict=True)
        return [dict(zip(fields, row, strict=True)) for row in rows]

    return read


def _pairs(entries):
    return lambda stripe, count: [tuple(entry.values()) for entry in entries(stripe, count)]


def _lists(items, ends, size):
    def read(stripe, count):
        bounds = [0, *stripe(ends)] if ends else [i * size for i in range(count + 1)]
        values = items(stripe, bounds[-1])
        return [values[bounds[i] : bounds[i + 1]] for i in range(count)]

    return read


def _merged(shares):
    def merge(maps):
        if maps[0] is None:
            return None
        return sorted((entry for entries in maps for entry in entries), key=lambda entry: entry[0])

    def read(stripe, count):
        return [*map(merge, zip(*(share(stripe, count) for share in shares), strict=True))]

    return read if shares else _nulls
