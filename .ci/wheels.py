"""Checks that a project installs from wheels alone on each platform and each Python that the README names.

Usage: python .ci/wheels.py [PYPROJECT]. It needs the package index, and uv from the `dev` extra.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_OTHERS = ("aarch64-apple-darwin", "x86_64-apple-darwin", "x86_64-pc-windows-msvc")
PLATFORMS = {
    ".": ("x86_64-manylinux_2_28", "aarch64-manylinux_2_28", *_OTHERS),
    # pyganak's wheels need glibc 2.34, and no marker can ask for that.
    ".[all]": ("x86_64-manylinux_2_34", "aarch64-manylinux_2_34", *_OTHERS),
}


def environment() -> dict[str, str]:
    """uv does not read pip's settings, so it is told pip's index, if one is set."""
    for key in (":env:.index-url", "install.index-url", "global.index-url"):
        asked = subprocess.run(
            [sys.executable, "-m", "pip", "config", "get", key], capture_output=True, text=True
        )
        if asked.returncode == 0:
            return {"UV_DEFAULT_INDEX": asked.stdout.strip(), **os.environ}
    return dict(os.environ)


def fault(pyproject: Path, target: tuple[str, str, str], env: dict[str, str]) -> str | None:
    install, platform, python = target
    command = [sys.executable, "-m", "uv", "pip", "compile", str(pyproject), "--quiet"]
    command += ["--only-binary", ":all:"]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--python", sys.executable, "--no-python-downloads"]  # nothing is built, so any Python serves
    command += ["--extra", "all"] if install == ".[all]" else []
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    return f"{install} on {platform}, Python {python}:\n{done.stderr}" if done.returncode else None


def main(pyproject: Path) -> int:
    env = environment()
    targets = [(install, *each) for install in PLATFORMS for each in product(PLATFORMS[install], PYTHONS)]
    with ThreadPoolExecutor(4) as threads:
        faults = list(filter(None, threads.map(lambda target: fault(pyproject, target, env), targets)))
    print(
        *faults, f"{len(targets) - len(faults)} of {len(targets)} installs resolve to wheels alone", sep="\n"
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "pyproject.toml"))
