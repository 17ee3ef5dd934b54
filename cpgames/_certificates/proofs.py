"""Writing a DRAT proof with CaDiCaL, and checking one with dratify, whose authors are others."""

from collections.abc import Sequence
from contextlib import suppress

from cpgames._backends.sat import SatBackend
from cpgames._base.budget import Budget
from cpgames._base.parallel import in_workers
from cpgames._base.run import Run

# Characters of proof; a longer one is checked in a process that can be stopped.
_QUICK_CHECK_COMPILED = 400_000
_QUICK_CHECK_IN_PYTHON = 40_000


def refutation(clauses: Sequence[Sequence[int]], budget: Budget) -> str | None:
    """A proof in text DRAT that the clauses cannot be satisfied, or None if they can.

    A fresh solver and one solve with no assumptions, or the proof would be of some other formula.
    """
    backend = SatBackend(Run.within(budget), with_proof=True)
    try:
        backend.add(clauses)
        if backend.solve(()) is not None:
            return None
        lines = backend.proof()
    finally:
        backend.close()
    return "\n".join(lines if lines[-1:] == ["0"] else [*lines, "0"]) + "\n"


def fault_in_proof(formula: str, proof: str, budget: Budget) -> str | None:
    """Why the proof does not refute the DIMACS formula, if it does not."""
    if len(proof) < (_QUICK_CHECK_COMPILED if _load_compiled_checker() else _QUICK_CHECK_IN_PYTHON):
        return _check((formula, proof))
    (fault,) = in_workers(_check, [(formula, proof)], 1, budget)
    return fault


def _load_compiled_checker() -> bool:
    """Whether there is one. It comes with the `verify` extra; without it dratify checks in Python."""
    import dratify

    with suppress(ImportError):
        import cdclkit  # noqa: F401  (importing it hands dratify its compiled checker)
    return dratify.native_available()


def _check(texts: tuple[str, str]) -> str | None:
    import dratify

    _load_compiled_checker()
    try:
        result = dratify.check_proof(dratify.parse_dimacs(texts[0]), texts[1])
    except (ValueError, OverflowError) as error:
        return f"it is not text DRAT: {error}"
    return None if result.ok else result.reason
