import json
import os
import shutil
import subprocess
import sys
from functools import partial

import dratify
import pytest
from support.cases import ROOT, cases
from support.manual import blocks

import cpgames
from cpgames._base.run import start_budget
from cpgames._certificates import folder, proofs
from cpgames._formats.examples import example_paths


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original") / "certificate"
    assert cpgames.certify(cpgames.load("example:citymaze/two-routes"), path).status == "unique"
    return path


@pytest.fixture
def certificate(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def forge(path, name, change):
    """Change a file, and mend its digest as a forger would."""
    text = change((path / name).read_text())
    (path / name).write_text(text)
    manifest = json.loads((path / "manifest.json").read_text())
    manifest["sha256"][name] = folder.digest(name, text)
    (path / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize("example", [name for name in example_paths() if name.endswith("/starter")])
def test_every_kind_is_certified(cli, example):
    assert cli("unique", example, "--certificate", "proof").code == 0
    assert cli("verify", "proof")[:2] == (0, "verified: the puzzle has exactly one solution\n")
    assert "pass --force" in cli("unique", example, "--certificate", "proof").err


@pytest.mark.parametrize("case", cases("outside/steps")[:1])
def test_a_published_challenge_is_certified(case, tmp_path):
    assert cpgames.certify(cpgames.from_dict(case["document"]), tmp_path).status == "unique"
    assert cpgames.verify(tmp_path).valid


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("puzzle.json", lambda text: text.replace("[4, 1]", "[4, 0]"), "solution.json: it does not solve"),
        (
            "puzzle.json",
            lambda text: text.replace("{", '{"pieces": ["RF", "RF", "RRF", "LLF", "LRF", "F"], ', 1),
            "formula.cnf: line",
        ),
        ("puzzle.json", lambda text: "{}", "puzzle.json: puzzle: this field is required"),
        ("solution.json", lambda text: '{"arrows": []}', "solution.json: it does not solve"),
        ("formula.cnf", lambda text: text + "0\n", "formula.cnf: line"),
        ("formula.cnf", lambda text: "p cnf 1 2\n1 0\n-1 0\n", "formula.cnf: line 1"),
        ("proof.drat", lambda text: "0\n", "proof.drat: it does not refute"),
        ("proof.drat", lambda text: "", "proof.drat: it does not refute"),
        ("proof.drat", lambda text: "-1 0\n0\n", "proof.drat: it does not refute"),
        ("proof.drat", lambda text: "words\n" + text, "proof.drat: it does not refute"),
        ("proof.drat", lambda text: f"{10**30} 0\n0\n", "proof.drat: it does not refute"),
    ],
)
@pytest.mark.parametrize("engine", ["auto", "python"])
def test_a_forgery_is_refused_with_the_reason(certificate, name, change, reason, engine, monkeypatch):
    monkeypatch.setattr(dratify, "check_proof", partial(dratify.check_proof, engine=engine))
    forge(certificate, name, change)
    result = cpgames.verify(certificate)
    assert not result.valid
    assert result.reason.startswith(reason)


def test_a_harmless_change_is_refused_too_but_line_endings_are_none(certificate, cli):
    for path in certificate.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("verify", certificate).code == 0
    puzzle = certificate / "puzzle.json"
    puzzle.write_text(puzzle.read_text().replace("Two routes", "Another"))
    assert "puzzle.json: it has changed" in cli("verify", certificate).out
    (certificate / "proof.drat").unlink()
    assert cli("verify", certificate).code == 1
    assert cli("verify", "absent").code == 2


def test_an_unknown_encoding_is_refused(certificate):
    manifest = certificate / "manifest.json"
    manifest.write_text(manifest.read_text().replace("cnf-1", "cnf-2"))
    assert "'cpgames-cnf-2' is unknown" in cpgames.verify(certificate).reason


def test_an_encoding_that_admits_nothing_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr("cpgames._certificates.cnf_1.citymaze._stock", lambda rules, *_: rules.clause())
    cpgames.certify(cpgames.load("example:citymaze/two-routes"), tmp_path)
    assert "rules out the solution itself" in cpgames.verify(tmp_path).reason


def test_nothing_is_written_without_a_proof(tmp_path):
    several = cpgames.from_dict({"puzzle": "tour", "grid": {"rows": 2, "cols": 2}})
    assert cpgames.certify(several, tmp_path / "a").status == "multiple"
    assert (
        cpgames.certify(cpgames.load("example:tour/starter"), tmp_path / "b", time_limit=0).status
        == "unknown"
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(shutil.which("cadical") is None, reason="needs the program cadical")
def test_another_solver_finds_the_formula_unsatisfiable(original):
    assert subprocess.run(["cadical", "-q", original / "formula.cnf"], capture_output=True).returncode == 20


@pytest.mark.skipif(
    not (shutil.which("drat-trim") and shutil.which("cake_lpr")),
    reason="needs the programs drat-trim and cake_lpr",
)
@pytest.mark.parametrize(
    "sample", sorted(ROOT.glob("tests/samples/*/*/proof.drat")), ids=lambda path: "/".join(path.parts[-3:-1])
)
def test_the_manual_s_other_checkers_accept_the_samples(sample, tmp_path):
    shutil.copytree(sample.parent, tmp_path / "proof")
    (script,) = [body for language, _, body in blocks(ROOT / "docs/certificates.md") if language == "sh"]
    done = subprocess.run(script, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert [line for line in done.stdout.splitlines() if line.startswith("s ")] == [
        "s VERIFIED",
        "s VERIFIED UNSAT",
    ]


@pytest.mark.parametrize("missing", ["cdclkit", "cdclkit_native"])
def test_certificates_need_no_compiled_checker(missing, tmp_path):
    # A module that hides the real one, so that worker processes lack it too.
    (tmp_path / f"{missing}.py").write_text(f"raise ModuleNotFoundError(name={missing!r})")
    program = """
import pathlib, cpgames, dratify
print(cpgames.certify(cpgames.load("example:citymaze/two-routes"), "proof").status)
proof = pathlib.Path("proof/proof.drat")
print(cpgames.verify("proof").valid)
for text in ("0\\n", "1 0\\n" * 20_000 + "0\\n"):
    proof.write_text(text)
    print(cpgames.verify("proof").reason.startswith("proof.drat: it does not refute"))
print(dratify.native_available())
"""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (done.stdout.split(), done.stderr) == (["unique", "True", "True", "True", "False"], "")


def test_the_slower_checker_can_be_stopped_on_a_proof_of_middling_length(monkeypatch):
    monkeypatch.setattr(proofs, "_load_compiled_checker", lambda: False)
    with pytest.raises(cpgames.Timeout):
        proofs.fault_in_proof("p cnf 1 2\n1 0\n-1 0\n", "1 0\n" * 25_000 + "0\n", start_budget(0, None))
