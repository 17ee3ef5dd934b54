"""A suite's Python files as values, so that they travel to workers and a change to them is seen."""

import re
from pathlib import Path
from typing import NamedTuple

from cpgames._base.files import naming
from cpgames._formats.files import read_bytes

_NAMED = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(\w+)|\b(\w+)\.py\b", re.MULTILINE)


class Script(NamedTuple):
    path: str
    sources: tuple[tuple[str, bytes], ...]
    """By file name: the script, and each file beside it that it imports or names, directly or not."""

    @classmethod
    def read(cls, path: Path) -> "Script":
        sources: dict[str, bytes] = {}
        pending = [path]
        while pending:
            file = pending.pop()
            with naming(file):
                sources[file.name] = read_bytes(file)
            names = {f"{(a or b).decode()}.py" for a, b in _NAMED.findall(sources[file.name])}
            pending += [near for name in names - sources.keys() if (near := path.with_name(name)).is_file()]
        return cls(str(path.absolute()), tuple(sorted(sources.items())))

    def place(self, spare_folder: Path) -> Path:
        """The file itself if this machine has the same one, else a copy in `spare_folder`."""
        path = Path(self.path)
        try:
            if all(path.with_name(name).read_bytes() == source for name, source in self.sources):
                return path
        except OSError:
            pass
        spare_folder.mkdir()
        for name, source in self.sources:
            (spare_folder / name).write_bytes(source)
        return spare_folder / path.name
