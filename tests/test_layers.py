import ast
import inspect
import re
import subprocess
import sys

import networkx
import pytest
from support.cases import ROOT

import cpgames
import cpgames.extend
from cpgames._kinds.registry import BUILT_IN

LAYERS = re.findall(
    r"^\| `(_\w+)` \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.MULTILINE
)
LAYERS[-1:] = ["extend", "__init__", "_cli", "__main__"]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in (ROOT / "cpgames").rglob("*.py")
}
KINDS = [name for name in BUILT_IN if name != "model"]


def imported_modules(module):
    """Also those that are imported inside a function, or only for type checkers."""
    for node in ast.walk(SOURCES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            inner = [f"{node.module}.{alias.name}" for alias in node.names]
            yield from (each if each in SOURCES else node.module for each in inner)


IMPORTS = [(module, imported) for module in SOURCES for imported in imported_modules(module)]


def imports_from(pattern, of):
    assert any(re.fullmatch(pattern, module) for module in SOURCES)
    return [(a, b) for a, b in IMPORTS if re.fullmatch(pattern, a) and re.match(of, b)]


def test_imports_point_one_way():
    def layer(module):
        return LAYERS.index([*module.split("."), "__init__"][1])

    assert {layer(module) for module in SOURCES} == set(range(len(LAYERS)))
    assert [(a, b) for a, b in IMPORTS if b in SOURCES and layer(b) > layer(a)] == []


def test_no_imports_go_in_a_circle():
    assert list(networkx.simple_cycles(networkx.DiGraph(IMPORTS))) == []


def test_the_sealed_code_imports_only_itself_and_the_standard_library():
    outside = imports_from(r"cpgames\._certificates\.cnf_1.*", r"(?!cpgames\._certificates\.cnf_1)")
    assert [(a, b) for a, b in outside if b.split(".")[0] not in sys.stdlib_module_names] == []


@pytest.mark.parametrize("kind", [*KINDS, "shared"])
def test_no_kind_knows_another(kind):
    assert imports_from(rf"cpgames\._kinds\.{kind}.*", rf"cpgames\._kinds\.(?!{kind}|shared)") == []


def test_rules_know_no_model():
    assert imports_from(r"cpgames\._kinds\..*\.rules", r"cpgames\._model|.*formulations|.*\.plan$") == []


def test_formulations_know_no_solver_and_nothing_private():
    formulations = r"cpgames\._kinds\..*\.(formulations.*|plan)"
    assert (
        imports_from(formulations, r"pysat|ortools|cpgames\._(base|backends|encodings|methods|queries)") == []
    )
    private = [
        (module, node.attr)
        for module in filter(re.compile(formulations).fullmatch, SOURCES)
        for node in ast.walk(SOURCES[module])
        if isinstance(node, ast.Attribute) and node.attr[0] == "_" and ast.unparse(node.value) != "self"
    ]
    assert private == []


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_s_page_links_to_its_formulations(kind):
    page = (ROOT / f"models/{kind}/README.md").read_text(encoding="utf-8")
    files = [
        path.relative_to(ROOT).as_posix()
        for path in ROOT.glob(f"cpgames/_kinds/{kind}/formulations/[a-z]*.py")
    ]
    assert files
    assert [path for path in files if f"](../../{path})" not in page] == []


def test_each_public_function_gives_its_arguments_and_an_example():
    for module in (cpgames, cpgames.extend):
        for function in filter(inspect.isfunction, (getattr(module, name) for name in module.__all__)):
            words = [f"`{name}`" for name in inspect.signature(function).parameters] + [">>> "]
            assert [word for word in words if word not in function.__doc__] == [], function.__name__


def test_type_checkers_see_the_names_that_programs_do():
    tree = ast.parse((ROOT / "cpgames/__init__.py").read_text(encoding="utf-8"))
    block = next(node for node in tree.body if isinstance(node, ast.If))
    typed = {alias.asname: node.module for node in block.body for alias in node.names}
    assert typed == {name: f"cpgames.{module}" for name, module in cpgames._MODULE_OF.items()}
    assert all(getattr(cpgames, name) for name in cpgames.__all__)


@pytest.mark.parametrize(
    "program",
    [
        "import cpgames",
        "from cpgames import *",
        "from cpgames._cli.group import run; assert run(['unique', 'example:citymaze/two-routes']) == 0",
        "from cpgames._cli.group import run; assert run(['unique', 'example:steps/four-shown']) == 0",
    ],
)
def test_heavy_libraries_wait_for_their_first_use(program):
    heavy = "{'ortools', 'networkx', 'numpy', 'scipy', 'rich', 'matplotlib'}"
    ending = f"\nimport sys; loaded = {heavy} & set(sys.modules); assert not loaded, loaded"
    subprocess.run([sys.executable, "-c", program + ending], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
