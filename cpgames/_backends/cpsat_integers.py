"""Integers and their constraints in a CP-SAT model."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ortools.sat.python import cp_model

from cpgames._base.budget import Budget
from cpgames._encodings.integers.native import NativeInteger, NativeIntegers
from cpgames._model.domains import contains
from cpgames._model.integers import (
    AnyIntegerConstraint,
    Automaton,
    Compared,
    Computed,
    Distinct,
    Equals,
    Rows,
    Total,
)


class IntegerTranslation:
    def __init__(self, model: Any, literal: Callable[[int], Any], budget: Budget) -> None:
        self._model, self._literal, self._budget = model, literal, budget
        self.variables: dict[int, Any] = {}
        self._integers: dict[int, NativeInteger] = {}
        self.read_off: dict[int, tuple[NativeInteger, int]] = {}
        """The literals that are read off an integer, each with that and its place among its literals."""
        self.total_weight = 0

    def declare(self, group: NativeIntegers) -> None:
        """Call this for every group before any literal is used."""
        for each in self._budget.watching(group.integers):
            self._integers[each.number] = each
            if not each.is_a_condition and each.number not in self.variables:
                domain = cp_model.Domain.from_flat_intervals(
                    [bound for span in each.domain for bound in span]
                )
                self.variables[each.number] = self._model.new_int_var_from_domain(domain, "")
                self.read_off |= {literal: (each, place) for place, literal in enumerate(each.literals)}

    def add(self, group: NativeIntegers) -> None:
        for each in self._budget.watching(group.constraints):
            self._add(each)

    def tie(self, literal: int, boolean: Any) -> None:
        """Gives a new Boolean the meaning that its literal has."""
        integer, place = self.read_off[literal]
        variable = self.variables[integer.number]
        if integer.values:
            self._equals(boolean, variable, integer.values[place])
        elif place == len(integer.literals) - 1:
            digits = [*map(self._literal, integer.literals[:-1]), boolean]
            weights = [1 << each for each in range(len(digits))]
            self.total_weight += 2 * sum(weights)
            self._model.add(cp_model.LinearExpr.weighted_sum(digits, weights) + integer.offset == variable)
        else:
            self._literal(integer.literals[-1])  # the last digit ties them all

    def true_literals(self, values: Sequence[int]) -> Iterable[int]:
        """Those that are read off the integers, in a solution."""
        for number, variable in self.variables.items():
            integer, value = self._integers[number], values[variable.index]
            if integer.values:
                yield integer.literals[integer.values.index(value)]
            else:
                yield from (
                    each for place, each in enumerate(integer.literals) if value - integer.offset >> place & 1
                )

    def _equals(self, boolean: Any, variable: Any, value: int) -> None:
        self._model.add(variable == value).only_enforce_if(boolean)
        self._model.add(variable != value).only_enforce_if(~boolean)

    def _of(self, number: int) -> Any:
        integer = self._integers[number]
        return self._literal(integer.literals[0]) if integer.is_a_condition else self.variables[number]

    def _add(self, each: AnyIntegerConstraint) -> None:
        model, variables = self._model, [self._of(number) for number in each.reads()]
        domains = [self._integers[number].domain for number in each.reads()]
        match each:
            case Equals():
                self._equals(self._literal(each.literal), variables[0], each.value)
            case Total():
                self._total(each, each.when, each.outside)
            case Compared():
                self._total(each.body, (each.literal,), each.body.outside)
                self._total(each.body, (-each.literal,), not each.body.outside)
            case Computed(operator="sum" | "quotient"):
                self._total(each.as_total(), (), False)
            case Computed(operator="element"):
                self._element(variables[0], variables[1], variables[2:], domains[1][0][0], domains[1][-1][1])
            case Computed():
                name = {"product": "multiplication", "maximum": "max", "minimum": "min"}[each.operator]
                getattr(model, f"add_{name}_equality")(variables[0], variables[1:])
            case Distinct():
                model.add_all_different(variables)
            case Rows():
                rows = [row for row in self._budget.watching(each.rows) if all(map(contains, domains, row))]
                model.add_allowed_assignments(variables, rows) if rows else model.add_bool_or([])
            case Automaton():
                moves = [move for move in each.moves if any(contains(domain, move[1]) for domain in domains)]
                is_usable = moves and each.accepting
                model.add_automaton(variables, 0, each.accepting, moves) if is_usable else model.add_bool_or(
                    []
                )

    def _total(self, total: Total, when: Sequence[int], outside: bool) -> None:
        spans = (self._integers[number].domain for number in total.integers)
        self.total_weight += sum(
            abs(w) * max(1, -d[0][0], d[-1][1]) for w, d in zip(total.weights, spans, strict=True)
        )
        expression = cp_model.LinearExpr.weighted_sum(
            [self._of(each) for each in total.integers], list(total.weights)
        )
        low = cp_model.INT_MIN if total.low is None else total.low
        domain = cp_model.Domain(low, cp_model.INT_MAX if total.high is None else total.high)
        added = self._model.add_linear_expression_in_domain(
            expression, domain.complement() if outside else domain
        )
        if when:
            added.only_enforce_if([self._literal(each) for each in when])

    def _element(self, target: Any, place: Any, items: Sequence[Any], low: int, high: int) -> None:
        if not 0 <= low <= high < len(items):  # CP-SAT's own would forbid such a place
            model, given, is_later = self._model, place, self._model.new_bool_var("")
            place, later = model.new_int_var(0, len(items) - 1, ""), cp_model.Domain(1, len(items) - 1)
            model.add_linear_expression_in_domain(given, later).only_enforce_if(is_later)
            model.add_linear_expression_in_domain(given, later.complement()).only_enforce_if(~is_later)
            model.add(place == given).only_enforce_if(is_later)
            model.add(place == 0).only_enforce_if(~is_later)
        self._model.add_element(place, items, target)
