"""The package as users install it, and a plug-in that is really installed."""

import json
import os
import re
import runpy
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from support.cases import ROOT
from support.manual import blocks

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def install(source, target):
    flags = ["-q", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, source], check=True)


def python(folder, *arguments, path):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


@pytest.mark.parametrize("route", ["wheel from the sdist", "git"])
def test_the_installed_package_does_the_main_job_outside_the_checkout(route, tmp_path):
    if route == "git":
        if not (ROOT / ".git").exists():
            pytest.skip("this is no git checkout")
        source = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run(
            [sys.executable, "-m", "build", "-n", "-o", tmp_path, ROOT], check=True, capture_output=True
        )
        (source,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    install(source, site)
    assert (site / "cpgames/py.typed").exists()
    assert python(tmp_path, "-c", "import cpgames; print(cpgames.__file__)", path=[site]).stdout.startswith(
        str(site)
    )
    for arguments in (
        ["new", "citymaze"],
        ["unique", "citymaze.toml"],
        ["book", "example:tour/starter", "--out", "b.html"],
    ):
        done = python(tmp_path, site / "bin/cpgames", *arguments, path=[site])
        assert done.returncode == 0, done.stderr
    assert "<script" in (tmp_path / "b.html").read_text(encoding="utf-8")


def required(extra, environment):
    """The names of the packages that an extra asks for there."""
    names = set()
    for each in map(Requirement, PROJECT["optional-dependencies"][extra]):
        if each.name == "cpgames":
            names = names.union(*(required(inner, environment) for inner in each.extras))
        elif each.marker is None or each.marker.evaluate(environment):
            names.add(each.name)
    return names


@pytest.mark.parametrize(
    ("system", "machine", "release", "speed_ups"),
    [
        ("linux", "x86_64", "3.11", {"cdclkit", "pyganak"}),
        ("linux", "aarch64", "3.13", {"cdclkit", "pyganak"}),
        ("linux", "x86_64", "3.14", {"cdclkit"}),
        ("darwin", "arm64", "3.13", {"cdclkit", "pyganak"}),
        ("darwin", "x86_64", "3.13", {"cdclkit"}),
        ("win32", "AMD64", "3.13", set()),
    ],
)
def test_the_speed_ups_are_optional_and_come_where_they_have_wheels(system, machine, release, speed_ups):
    environment = {"sys_platform": system, "platform_machine": machine, "python_version": release}
    assert required("all", environment) == {"dask", "matplotlib", "typst", *speed_ups}
    assert speed_ups.isdisjoint(Requirement(each).name for each in PROJECT["dependencies"])


def test_the_released_extras_remain():
    assert set(PROJECT["optional-dependencies"]) >= {
        "count",
        "cluster",
        "plot",
        "paper",
        "all",
        "peers",
        "dev",
    }


def test_python_sat_is_bounded_at_the_release_under_test():
    (sat,) = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "python-sat"]
    assert [each.version for each in sat.specifier if each.operator == "<="] == [version("python-sat")]


def test_ci_resolves_each_python_that_the_readme_names():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    first, last = map(int, re.search(r"Python 3\.(\d+) to 3\.(\d+)", readme).groups())
    checked = runpy.run_path(str(ROOT / ".ci/wheels.py"))["PYTHONS"]
    assert list(checked) == [f"3.{minor}" for minor in range(first, last + 1)]


@pytest.fixture(scope="module")
def plugged(tmp_path_factory):
    """Runs the command with the architecture page's package installed, plus a broken plug-in of each sort."""
    folder = tmp_path_factory.mktemp("plugin")
    (folder / "source").mkdir()
    for _, title, body in blocks(ROOT / "docs/architecture.md"):
        if title:
            (folder / "source" / title).write_text(body.replace("= { ", '= { broken = "no_such_module", '))
    install(folder / "source", folder / "site")
    (folder / "six.toml").write_text('puzzle = "queens"\nsize = 6\n')
    (folder / "broken.toml").write_text('puzzle = "broken"\n')
    return lambda *arguments: python(folder, "-m", "cpgames", *arguments, path=[folder / "site", ROOT])


def test_a_kind_an_encoding_and_a_backend_plug_in(plugged):
    done = plugged(
        "count", "six.toml", "--json", "--backend", "restarting", "--encoding", "at_most_one=pairs"
    )
    result = json.loads(done.stdout)
    assert (result["count"], result["stats"]["backend"]) == (4, "restarting")
    assert result["stats"]["encodings"] == {"at_most_one": "pairs"}
    assert done.stderr.count("cpgames: warning: the plug-in 'broken'") == 2


def test_a_plugged_in_kind_gets_the_designer_s_tools(plugged):
    for command in [
        "generate queens --like six.toml --out made",
        "unique made --certificate proofs",
        "book made --out queens.html",
    ]:
        done = plugged(*command.split())
        assert done.returncode == 0, done.stderr


def test_a_broken_plugin_spoils_nothing_else(plugged):
    done = plugged("solve", "broken.toml")
    assert done.returncode == 2
    assert "No module named 'no_such_module'" in done.stderr
    assert "Traceback" not in done.stderr
    done = plugged("unique", "example:tour/starter")
    assert (done.returncode, done.stderr) == (0, "")
