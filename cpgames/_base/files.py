"""Reading files within the limit on their size, and writing them whole or not at all."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit, limit

StrPath = str | os.PathLike[str]
STANDARD_INPUT = "-"


@contextlib.contextmanager
def naming(path: StrPath) -> Iterator[None]:
    """Puts the file's name in front of an `InputError`."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path: expected the name of a file, got {type(path).__name__}")
    try:
        yield
    except InputError as error:
        raise InputError(f"{'standard input' if path == STANDARD_INPUT else path}: {error}") from None


def read_whole(path: StrPath) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit("file_bytes") + 1)
        else:
            with open(path, "rb") as stream:
                check_limit("file_bytes", os.fstat(stream.fileno()).st_size, "file size")
                data = stream.read(limit("file_bytes") + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the file: {getattr(error, 'strerror', None) or error}") from None
    check_limit("file_bytes", len(data), "file size")
    return data


def refuse_existing(path: StrPath, overwrite: bool) -> None:
    """Call this before long work too, so that the refusal does not come at its end."""
    if not overwrite and os.path.isfile(path) and os.path.getsize(path):  # an empty file has nothing to lose
        raise InputError(f"{path}: the file exists; to replace it, pass --force (in Python, overwrite=True)")


def write_whole(path: StrPath, content: str | bytes, *, overwrite: bool = False) -> None:
    """Write beside `path`, then rename, so that a failure leaves what was there."""
    refuse_existing(path, overwrite)
    data = content.encode() if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)  # a device or a pipe, which a rename would replace
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror or error}") from None


def make_folder(path: StrPath) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot make the folder: {error.strerror or error}") from None
    return Path(path)


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".cpgames-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
