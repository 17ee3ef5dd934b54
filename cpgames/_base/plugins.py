"""Running a user's Python file: a plug-in, a benchmark's peer, or a file that builds a model."""

import hashlib
import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType

from cpgames._base.errors import InputError
from cpgames._base.files import StrPath, naming, read_whole

loaded: dict[Path, None] = {}
"""The files that have been run, for worker processes to run too."""


def load_plugin(path: StrPath) -> ModuleType:
    """Run the file as a module, which may import the files beside it. Any failure is an `InputError`."""
    with naming(path):
        file = Path(path).resolve()
        source = read_whole(file)
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # last, so that a neighbour never hides a library
        module = ModuleType(_module_name(file))
        module.__file__ = str(file)
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, file, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            sys.modules.pop(module.__name__, None)
            frames = [
                each for each in traceback.extract_tb(error.__traceback__) if each.filename == str(file)
            ]
            place = f"line {frames[-1].lineno}: " if frames else ""
            raise InputError(f"{place}{type(error).__name__}: {error}") from None
    loaded[file] = None
    return module


def _module_name(file: Path) -> str:
    """The name that `import` would give it, unless that belongs to another module."""
    if file.stem in sys.modules:
        origin = getattr(sys.modules[file.stem], "__file__", None)
    else:
        found = importlib.util.find_spec(file.stem) if file.stem.isidentifier() else None
        origin = found.origin if found else None
    if origin is not None and Path(origin).resolve() == file:
        return file.stem
    return f"_cpgames_plugin_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
