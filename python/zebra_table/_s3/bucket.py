"""What Zebra asks of a bucket, in obstore's terms. Only service.py imports this."""

from __future__ import annotations

import contextlib
import io
import secrets
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import Any

from obstore.exceptions import AlreadyExistsError, BaseError, UnknownConfigurationKeyError
from obstore.store import S3Store

TAIL_BYTES = 64 << 10  # Most metadata files whole, and the directories of most data files.
LONGEST_GAP = 256 << 10  # To read through a gap this long costs less than another request.
LONGEST_GET = 4 << 20  # One connection is slow, so longer ranges are shared out.
UPLOAD_PART_BYTES = 8 << 20
UPLOAD_PARTS_AT_ONCE = 4

# The errors for which trying again will not help.
REFUSALS = (ValueError, UnknownConfigurationKeyError)

_getters = ThreadPoolExecutor(max_workers=16)


def plan_gets(ranges: Iterable[tuple[int, int]]) -> list[list[range]]:
    """Deals ascending (offset, size) pairs out to requests, each of which covers its pieces."""
    gets: list[list[range]] = []
    for offset, size in ranges:
        for start in range(offset, offset + size, LONGEST_GET):
            piece = range(start, min(start + LONGEST_GET, offset + size))
            if (
                not gets
                or piece.start - gets[-1][-1].stop > LONGEST_GAP
                or piece.stop - gets[-1][0].start > LONGEST_GET
            ):
                gets.append([])
            gets[-1].append(piece)
    return gets


class Bucket:
    def __init__(self, name: str, options: dict[str, Any]) -> None:
        config = options.copy()
        retries = int(config.pop("max_retries", 5))
        self._store = S3Store(
            name,
            client_options={"allow_http": True},  # It takes an http:// endpoint to use this.
            retry_config={"max_retries": retries, "retry_timeout": timedelta(minutes=2)},
            **config,
        )
        self._honours_conditions = False

    def open(self, key: str) -> tuple[int, bytes] | None:
        """The size of an object, and its last bytes."""
        with contextlib.suppress(FileNotFoundError):
            try:
                result = self._store.get(key, options={"range": {"suffix": TAIL_BYTES}})
                return result.meta["size"], bytes(result.bytes())
            except BaseError as error:
                if "416 Range Not Satisfiable" not in str(error):
                    raise
                return 0, b""
        return None

    def read(self, key: str, ranges: Iterable[tuple[int, int]]) -> list[memoryview]:
        def get(pieces: list[range]) -> list[memoryview]:
            start = pieces[0].start
            got = memoryview(self._store.get_range(key, start=start, end=pieces[-1].stop))
            return [got[piece.start - start : piece.stop - start] for piece in pieces]

        gets = plan_gets(ranges)
        return [piece for pieces in _getters.map(get, gets) for piece in pieces]

    def names(self, key: str) -> list[str]:
        found = self._store.list_with_delimiter(key or None)
        paths = [each["path"] for each in found["objects"] if each["path"] != key]
        paths += [folder + "/" for folder in found["common_prefixes"]]
        return [path.removeprefix(key).removeprefix("/") for path in paths]

    def remove(self, key: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._store.delete(key)

    def upload(self, key: str, content: io.BufferedReader[Any]) -> None:
        """The object appears only if `content` ends without an exception."""
        first = content.read(UPLOAD_PART_BYTES)
        if len(first) < UPLOAD_PART_BYTES:
            self._store.put(key, first, use_multipart=False)
            return

        def parts(part: bytes) -> Iterable[bytes]:
            while part:
                yield part
                part = content.read(UPLOAD_PART_BYTES)

        self._store.put(
            key, parts(first), chunk_size=UPLOAD_PART_BYTES, max_concurrency=UPLOAD_PARTS_AT_ONCE
        )

    def publish(self, key: str, content: bytes) -> bool:
        self.require_conditions(f"{key}.{secrets.token_hex(16)}.tmp")
        for pause in (0.05, 0.2, 0.8, 0):
            if self._put_if_absent(key, content):
                return True
            # S3 also says no while a rival put is under way, and that one may yet fail.
            with contextlib.suppress(FileNotFoundError):
                self._store.head(key)
                return False
            time.sleep(pause)
        raise OSError("the store neither takes this object nor shows another of its name")

    def require_conditions(self, unused_key: str) -> None:
        """Finds out, once, whether a conditional put can fail. Some stores ignore the condition."""
        if self._honours_conditions:
            return
        # Two puts would do, if a close could not sweep the first away before the second.
        honoured = not all(self._put_if_absent(unused_key, b"probe") for _ in range(5))
        self.remove(unused_key)
        if not honoured:
            raise ValueError(
                "this store ignores If-None-Match, without which rival writers would overwrite "
                "each other; tables there can only be read"
            )
        self._honours_conditions = True

    def _put_if_absent(self, key: str, content: bytes) -> bool:
        try:
            self._store.put(key, content, mode="create", use_multipart=False)
        except AlreadyExistsError:
            return False
        return True
