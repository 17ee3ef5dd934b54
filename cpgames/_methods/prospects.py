"""Which backend a model suits, as far as its constraints tell."""

from collections.abc import Iterator
from typing import Literal

from cpgames._model.constraints import Circuit, Connected, Defined, Linear, Order
from cpgames._model.domains import range_of_sum, size_of
from cpgames._model.integers import Compared, Total, restated
from cpgames._model.store import Store

_WIDE = 1_000  # values of one sum
_MOST_CLAUSES = 1_000_000
_MOST_IN_UNARY = 40  # values; a wider integer costs no more, as it is added in binary
_FEW_CONSTRAINTS = 1_000


def likely_winner(store: Store) -> Literal["sat", "cpsat", "unclear"]:
    """CP-SAT is the faster on wide sums. SAT is on clauses, and on graphs, which it refines lazily."""
    spans = [0]
    for each in _sums(store):
        if isinstance(each, Total):
            domains = (store.integers[integer].domain for integer in each.integers)
            least, most = range_of_sum(zip(each.weights, domains, strict=True))
            spans.append(most - least)
        else:
            spans.append(sum(map(abs, each.weights)) if each.weights else 1)
    if max(spans) > _WIDE:
        return "cpsat"
    return "sat" if _has_a_graph(store) or not (max(spans) or store.integers) else "unclear"


def is_too_large_for_sat(store: Store) -> bool:
    """Whether its sums of integers would take so many clauses that just writing them loses the race."""
    if len(store.constraints) < _FEW_CONSTRAINTS or not store.integers or _has_a_graph(store):
        return False
    sizes = [min(size_of(each.domain), _MOST_IN_UNARY) for each in store.integers]
    clauses = 0
    for each in _sums(store):
        if isinstance(each, Total) and len(each.integers) > 1:
            *_, second, largest = sorted([sizes[integer] for integer in each.integers])
            clauses += 2 * largest + (len(each.integers) - 2) * second * largest
    return clauses > _MOST_CLAUSES


def _has_a_graph(store: Store) -> bool:
    return any(isinstance(each, Circuit | Connected | Order) for each in store.constraints)


def _sums(store: Store) -> Iterator[Total | Linear]:
    for each in store.constraints:
        body = each.body if isinstance(each, Defined | Compared) else restated(each)
        if isinstance(body, Total | Linear):
            yield body
