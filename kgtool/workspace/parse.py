"""Files to documents: from the cache where it is fresh, and on every core where it pays."""

import os
import signal
import stat
import sys
import threading
import time
from functools import partial
from pathlib import Path

import msgspec

from kgtool.model.limits import MAX_BIBLIOGRAPHY_BYTES, MAX_PAGE_BYTES
from kgtool.model.page import Page
from kgtool.model.reference import Bibliography, is_bibliography
from kgtool.model.settings import Settings
from kgtool.workspace.cache import Cache, Entry, Stamp, digest
from kgtool.workspace.discover import disk_path, stays_inside

# Within a file system's coarsest tick, a second edit can leave a file's times unchanged.
_TICK_NS = 2 * 10**9
_PARALLEL_BYTES = 500_000
_MAX_WORKERS = 8
_PAGE, _BIBLIOGRAPHY = msgspec.msgpack.Decoder(Page), msgspec.msgpack.Decoder(Bibliography)

_Job = tuple[str, Stamp | None]


def parse_files(
    root: Path, paths: list[str], settings: Settings, use_cache: bool
) -> list[Page | Bibliography]:
    cache = Cache(root, settings) if use_cache else None
    cached = cache.load() if cache else {}
    entries = _refresh(root, paths, settings, cached)
    if cache:
        cache.save(entries)
    return _decode(entries)


def _decode(entries: dict[str, Entry]) -> list[Page | Bibliography]:
    return [
        _BIBLIOGRAPHY.decode(entry.parse) if is_bibliography(path) else _PAGE.decode(entry.parse)
        for path, entry in entries.items()
    ]


def _refresh(
    root: Path, paths: list[str], settings: Settings, cached: dict[str, Entry]
) -> dict[str, Entry]:
    settled = time.time_ns() - _TICK_NS
    entries: dict[str, Entry] = {}
    jobs: list[_Job] = []
    weight = 0
    for path in paths:
        stamp = _stamp(root, path)
        trusted = stamp if stamp and max(stamp[1:3]) < settled else None
        entry = cached.get(path)
        if entry and trusted and entry.stamp == trusted:
            entries[path] = entry
        elif entry and stamp and _has_content(root, path, entry.digest):
            entries[path] = Entry(trusted, entry.digest, entry.parse)
        else:
            jobs.append((path, trusted))
            weight += stamp[0] if stamp else 0
    for (path, trusted), (content, parse) in zip(
        jobs, _parse_all(root, settings, jobs, weight), strict=True
    ):
        entries[path] = Entry(trusted if content else None, content, msgspec.Raw(parse))
    return entries


def _stamp(root: Path, path: str) -> Stamp | None:
    """None for anything but a plain file, which is then looked at afresh on every run."""
    try:
        status = os.lstat(disk_path(root, path))
    except OSError:
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino % 2**63


def _has_content(root: Path, path: str, expected: bytes) -> bool:
    try:
        return digest(read_bytes(root, path)) == expected
    except OSError:
        return False


def read_bytes(root: Path, path: str) -> bytes:
    """A file of the wiki, up to one byte past its limit."""
    file = disk_path(root, path)
    status = os.lstat(file)
    if stat.S_ISLNK(status.st_mode):
        if not stays_inside(root, path):
            raise OSError(0, "it is a symbolic link out of the wiki")
        status = os.stat(file)
    if not stat.S_ISREG(status.st_mode):
        raise OSError(0, "it is not a regular file")
    limit = MAX_PAGE_BYTES if path.lower().endswith(".md") else MAX_BIBLIOGRAPHY_BYTES
    with open(file, "rb") as stream:
        return stream.read(min(status.st_size, limit) + 1)


def _parse_one(root: Path, settings: Settings, path: str) -> tuple[bytes, bytes]:
    from kgtool.read.document import read_document, unreadable

    try:
        data = read_bytes(root, path)
    except OSError as error:
        problem = "its name is not UTF-8" if "\ufffd" in path else error.strerror
        return b"", msgspec.msgpack.encode(unreadable(path, f"The file cannot be read: {problem}"))
    return digest(data), msgspec.msgpack.encode(read_document(path, data, settings))


def _parse_all(
    root: Path, settings: Settings, jobs: list[_Job], weight: int
) -> list[tuple[bytes, bytes]]:
    parse = partial(_parse_one, root, settings)
    paths = [path for path, _ in jobs]
    workers = min(_free_cores(), len(jobs), _MAX_WORKERS)
    if workers < 2 or weight < _PARALLEL_BYTES:
        return list(map(parse, paths))
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    import kgtool.read.document  # noqa: F401  Imported once here, not once in each worker.

    try:
        pool = ProcessPoolExecutor(
            workers,
            multiprocessing.get_context("fork"),
            signal.signal,
            (signal.SIGINT, signal.SIG_IGN),
        )
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        return list(map(parse, paths))
    try:
        return list(pool.map(parse, paths, chunksize=min(len(paths) // (workers * 8) + 1, 200)))
    finally:
        pool.shutdown(cancel_futures=True)


def _free_cores() -> int:
    # Forking is safe only on Linux with no other thread, and spawning costs more than it saves.
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))
