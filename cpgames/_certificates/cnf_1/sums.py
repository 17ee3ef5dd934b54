"""Bounds on weighted sums of literals."""

import math

from cpgames._certificates.cnf_1.cnf import Cnf
from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Json

Terms = dict[int, int]
"""Literals of different variables, with their positive weights."""


def add_linear(cnf: Cnf, linear: Json) -> None:
    literals, weights = linear["literals"], linear.get("weights")
    low, high = linear.get("low"), linear.get("high")
    is_plain = weights is None and len({TRUE, *map(abs, literals)}) > len(literals)
    if is_plain and low == high == 1 and len(literals) > 2:
        cnf.at_most_one(literals)
        cnf.add(*literals)
        return
    terms, constant = (dict.fromkeys(literals, 1), 0) if is_plain else _merged(linear)
    if high is not None:
        _at_most(cnf, terms, high - constant)
    if low is not None:
        negated = {-literal: weight for literal, weight in terms.items()}
        _at_most(cnf, negated, sum(terms.values()) - low + constant)


def _merged(linear: Json) -> tuple[Terms, int]:
    """The sum with each variable once, and the constant that this leaves."""
    constant = 0
    by_variable: dict[int, int] = {}
    weights = linear.get("weights") or [1] * len(linear["literals"])
    for weight, literal in zip(weights, linear["literals"], strict=True):
        if literal < 0:  # w * ~x is w - w * x
            constant, weight = constant + weight, -weight
        by_variable[abs(literal)] = by_variable.get(abs(literal), 0) + weight
    constant += by_variable.pop(TRUE, 0) + sum(weight for weight in by_variable.values() if weight < 0)
    terms = {each if weight > 0 else -each: abs(weight) for each, weight in by_variable.items() if weight}
    return terms, constant


def _at_most(cnf: Cnf, terms: Terms, bound: int) -> None:
    if bound < 0:
        cnf.add(FALSE)
        return
    for literal, weight in terms.items():
        if weight > bound:
            cnf.add(-literal)
    light = {literal: weight for literal, weight in terms.items() if weight <= bound}
    factor = math.gcd(*light.values()) or 1
    light, bound = {literal: weight // factor for literal, weight in light.items()}, bound // factor
    if bound >= sum(light.values()):
        return
    is_a_count = set(light.values()) == {1}
    if is_a_count and bound == len(light) - 1:
        cnf.add(*(-literal for literal in light))
    elif is_a_count and bound == 1:
        cnf.at_most_one(list(light))
    else:
        _diagram(cnf, light, bound)


def _diagram(cnf: Cnf, terms: Terms, bound: int) -> None:
    """A variable for each place and each room left there, which says "the rest fits in that room"."""
    rest, layer = sum(terms.values()), {bound: TRUE}
    for literal, weight in terms.items():
        rest -= weight
        following: dict[int, int] = {}
        for room, fits in layer.items():
            for left, taken in ((room, []), (room - weight, [-literal])):
                if left < 0:
                    cnf.add(-fits, *taken)
                elif left < rest:
                    if left not in following:
                        following[left] = cnf.new()
                    cnf.add(-fits, *taken, following[left])
        layer = following
