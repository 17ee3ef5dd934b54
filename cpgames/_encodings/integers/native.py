"""Integers as CP-SAT takes them.

They still have literals, for answers and clues. The backend reads those off the integers, and gives one a variable
only once a clause names it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from cpgames._encodings.integers.spellings import Direct, Spelling
from cpgames._model.constraints import Constraint
from cpgames._model.domains import Domain
from cpgames._model.integers import (
    AnyIntegerConstraint,
    Automaton,
    Compared,
    Distinct,
    Equals,
    Rows,
    Total,
    restated,
)
from cpgames._model.store import Store

_LARGEST = 2**61


class NativeInteger(Struct, frozen=True):
    number: int
    domain: Domain
    literals: tuple[int, ...]
    values: tuple[int, ...] = ()
    """What each literal says that it is. Without these, they are the digits of what it exceeds `offset` by."""
    offset: int = 0
    is_a_condition: bool = False
    """It only counts its one literal as 0 or 1."""


class NativeIntegers(Constraint, frozen=True):
    """Some integers with all their constraints."""

    integers: tuple[NativeInteger, ...]
    constraints: tuple[AnyIntegerConstraint, ...]

    _is_native: ClassVar[bool] = True

    def scope(self) -> Iterable[int]:
        own = (chain(each.scope(), each.when) for each in self.constraints)
        return chain(*(each.literals for each in self.integers), *own)

    def one_hot_groups(self) -> Iterable[Sequence[int]]:
        return (each.literals for each in self.integers if each.values)

    def renumbered(self, new: Callable[[int], int]) -> "NativeIntegers":
        constraints = [replace(each, when=tuple(map(new, each.when))) for each in self.constraints]
        return NativeIntegers(
            tuple(replace(each, literals=tuple(map(new, each.literals))) for each in self.integers),
            tuple(
                replace(x, literal=new(x.literal)) if isinstance(x, Equals | Compared) else x
                for x in constraints
            ),
        )


def fits_cpsat(store: Store) -> bool:
    """Whether all its numbers stay within 64 bits."""
    sizes = [max(-each.domain[0][0], each.domain[-1][1], 1) for each in store.integers]
    for each in store.constraints:
        if isinstance(total := each.body if isinstance(each, Compared) else restated(each), Total):
            weighted = sum(abs(w) * sizes[x] for w, x in zip(total.weights, total.integers, strict=True))
            if weighted + abs(total.low or 0) + abs(total.high or 0) >= _LARGEST:
                return False
    return sum(sizes) < _LARGEST


def cpsat_takes(constraint: AnyIntegerConstraint) -> bool:
    """Its global constraints are unconditional, and its automata deterministic."""
    if isinstance(constraint, Automaton) and len({move[:2] for move in constraint.moves}) < len(
        constraint.moves
    ):
        return False
    return not isinstance(constraint, Distinct | Rows | Automaton) or bool(
        constraint.integers and not constraint.when
    )


def independent_groups(
    store: Store, spellings: Sequence[Spelling], constraints: Sequence[AnyIntegerConstraint]
) -> Iterator[NativeIntegers]:
    """Groups that share no integer but constants, so that a count can multiply them."""
    leader = list(range(len(spellings)))

    def find(integer: int) -> int:
        while leader[integer] != integer:
            leader[integer] = leader[leader[integer]]
            integer = leader[integer]
        return integer

    anchors = []
    for each in constraints:
        first, *others = [find(x) for x in each.reads() if spellings[x].size > 1] or [-1]
        anchors.append(first)
        for other in others:
            leader[find(other)] = find(first)
    groups: dict[int, list[AnyIntegerConstraint]] = defaultdict(
        list, {find(x): [] for x in range(len(spellings))}
    )
    for anchor, each in zip(anchors, constraints, strict=True):
        groups[anchor if anchor < 0 else find(anchor)].append(each)
    for root, group in groups.items():
        numbers = {root, *chain.from_iterable(each.reads() for each in group)} - {-1}
        yield NativeIntegers(tuple(_native(store, x, spellings[x]) for x in sorted(numbers)), tuple(group))


def _native(store: Store, number: int, spelling: Spelling) -> NativeInteger:
    integer = NativeInteger(number, spelling.domain, tuple(spelling.literals))
    if store.integers[number].literal is not None:
        return replace(integer, is_a_condition=True)
    if isinstance(spelling, Direct):
        return replace(integer, values=tuple(spelling.values))
    return replace(integer, offset=spelling.binary[0])
