"""Commented files to start a challenge from."""

from cpgames._base.errors import InputError
from cpgames._base.files import StrPath, write_whole
from cpgames._base.keywords import checked_keywords
from cpgames._formats.examples import PREFIX, example_paths
from cpgames._puzzles.kinds import kind_named


@checked_keywords
def new(kind: str, out: StrPath | None = None, *, overwrite: bool = False) -> str:
    """The text of a commented starter file for this kind, which is also written to `out` if that is given."""
    found = kind_named(kind)
    path = example_paths().get(f"{PREFIX}{found.kind}/starter")
    text = found.starter if path is None else path.read_text(encoding="utf-8")
    if not text:
        raise InputError(f"kind: {kind!r} has no starter file; `cpgames schema {kind}` lists its fields")
    if out is not None:
        write_whole(out, text, overwrite=overwrite)
    return text
