"""Calls to python-sat's encoders, which cannot be stopped and abort the process when memory runs out.

A small one runs in place. A large one runs this module as a child process, which can be killed.
"""

import json
import sys
from array import array
from collections.abc import Sequence

from cpgames._base.errors import InputError
from cpgames._encodings.cnf import Cnf
from cpgames._encodings.sizes import QUICK_CLAUSES, count_size, refuse_oversized, sum_size


def add_bound(
    cnf: Cnf, family: str, name: str, literals: Sequence[int], weights: Sequence[int] | None, bound: int
) -> None:
    """Add "the true literals weigh at most `bound`". Without `weights`, it is a cardinality encoder's job."""
    size = count_size(name, len(literals), bound) if weights is None else sum_size(name, weights, bound)
    call = (name, list(literals), None if weights is None else list(weights), bound, cnf.size)
    if size <= QUICK_CLAUSES:
        clauses, cnf.size = _encode(*call)
        cnf.extend(clauses)
        return
    from cpgames._base import children

    refuse_oversized(family, name, size)
    try:
        reply = children.run_python(__name__, json.dumps(call).encode(), cnf.budget)
    except children.ChildFailed as failure:
        raise InputError(
            f"encodings.{family}: {name!r} failed on a sum of {len(literals):,} terms, "
            f"which may take {size:,} clauses ({failure}); 'adder' is the smallest"
        ) from None
    numbers = memoryview(reply).cast("i")
    cnf.size, place = numbers[0], 1
    while place < len(numbers):
        end = place + 1 + numbers[place]
        cnf.add(numbers[place + 1 : end].tolist())
        place = end


def _encode(
    name: str, literals: list[int], weights: list[int] | None, bound: int, top: int
) -> tuple[list[list[int]], int]:
    """The clauses, and the highest variable once they have numbered their helpers from `top` up."""
    if weights is None:
        import pycard
        from pysat.card import EncType

        # `CardEnc` would swap the SIGINT handler for the length of the call; the final 0 says not to.
        clauses, highest = pycard.encode_atmost(literals, bound, top, getattr(EncType, name), 0)
        return clauses, max(top, highest)
    from pysat import pb

    formula = pb.PBEnc.atmost(literals, weights, bound, top, encoding=getattr(pb.EncType, name))
    return formula.clauses, max(top, formula.nv)


def _serve() -> None:
    """Answer one call with the highest variable, then each clause's length and literals."""
    clauses, top = _encode(*json.load(sys.stdin.buffer))
    numbers = array("i", [top])
    for clause in clauses:
        numbers.append(len(clause))
        numbers.extend(clause)
    sys.stdout.buffer.write(numbers)


if __name__ == "__main__":
    _serve()
