"""Atomic writes: a reader sees the old file or the new one, never a part."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write_atomically(file: Path, data: bytes, durable: bool = True) -> None:
    """Replace or create `file`, keeping its mode, and writing through a symbolic link."""
    file = Path(os.path.realpath(file))
    with staged(file, data, durable) as draft:
        draft.replace(file)


@contextmanager
def staged(file: Path, data: bytes, durable: bool = True) -> Iterator[Path]:
    """A hidden file beside `file`, with its mode, that holds `data` until the block ends."""
    draft = file.with_name(f".kgtool-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
