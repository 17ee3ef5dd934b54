"""Which encoding each integer gets where none is named: by its number of values, and by its use."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from cpgames._model.domains import Domain, size_of
from cpgames._model.integers import Automaton, Compared, Computed, Distinct, Rows, Total
from cpgames._model.store import Store

Use = Literal["values", "equations", "sums"]

_FEW, _MOST_ORDERED, _MOST_DIRECT = 40, 400, 4096  # values


def uses_of(store: Store) -> list[set[Use]]:
    uses: list[set[Use]] = [set() for _ in store.integers]
    for integer, values in Counter(integer for integer, _ in store.equals).items():
        if 8 * values >= size_of(store.integers[integer].domain):
            uses[integer].add("values")
    for each in reversed(store.constraints):  # a helper's uses come after its definition
        total = each.body if isinstance(each, Compared) else each
        if isinstance(total, Total) and len(total.integers) > 1:
            use: Use = "equations" if len(total.integers) == 2 and total.low == total.high else "sums"
            for integer in total.integers:
                uses[integer].add(use)
        elif isinstance(each, Distinct | Rows | Automaton):
            for integer in each.integers:
                uses[integer].add("values")
        elif isinstance(each, Computed) and each.operator == "sum" and len(each.integers) == 1:
            uses[each.target] = uses[each.integers[0]] = uses[each.target] | uses[each.integers[0]]
        elif isinstance(each, Computed):
            for integer in each.reads():
                uses[integer].add("equations" if each.operator in ("element", "product") else "sums")
            if each.operator == "element":
                uses[each.integers[0]].add("values")
    return uses


def default_encodings(store: Store, domains: Sequence[Domain]) -> list[str]:
    return [_default(size_of(domain), uses) for domain, uses in zip(domains, uses_of(store), strict=True)]


def _default(size: int, uses: set[Use]) -> str:
    if size <= 2:
        return "order"
    if "values" in uses or (size <= _FEW and "sums" not in uses):
        return "direct" if size <= _MOST_DIRECT else "log"
    return "order" if "sums" in uses and size <= _MOST_ORDERED else "log"
