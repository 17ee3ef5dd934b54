"""The example challenges that come with the package, named `example:KIND/NAME`, and starter files."""

from pathlib import Path

from cpgames._base.errors import InputError, suggestion
from cpgames._base.files import StrPath, write_whole
from cpgames._base.keywords import checked_keywords
from cpgames._kinds.registry import kind_named

PREFIX = "example:"


def example_paths() -> dict[str, Path]:
    package = Path(__file__).parent.parent
    folder = package / "_examples"  # the wheel's copy of `models/`
    if not folder.is_dir():
        folder = package.parent / "models"
    return {f"{PREFIX}{path.parent.name}/{path.stem}": path for path in sorted(folder.glob("*/*.toml"))}


def example_path(name: str) -> Path:
    paths = example_paths()
    if name not in paths:
        raise InputError(f"there is no such example; {suggestion(name, paths)}")
    return paths[name]


@checked_keywords
def new(kind: str, out: StrPath | None = None, *, overwrite: bool = False) -> str:
    """The text of a commented starter file for a `kind`. `out` saves it, and `overwrite` replaces a file.

    >>> import cpgames
    >>> 'puzzle = "tour"' in cpgames.new("tour")
    True
    """
    found = kind_named(kind)
    path = example_paths().get(f"{PREFIX}{found.kind}/starter")
    text = found.starter if path is None else path.read_text(encoding="utf-8")
    if not text:
        raise InputError(f"kind: {kind!r} has no starter file; `cpgames schema {kind}` lists its fields")
    if out is not None:
        write_whole(out, text, overwrite=overwrite)
    return text
