"""Requiring a condition, with as few helper variables as its shape allows."""

from msgspec.structs import replace

from cpgames._model.constraints import Clause
from cpgames._model.expressions import Bool, Comparison, Condition, Int, Junction, Negation, Truth
from cpgames._model.store import Store

_MOST_PAIRS = 10_000


def require(store: Store, condition: Truth, when: tuple[int, ...], part: int) -> None:
    if isinstance(condition, Bool):
        store.add(Clause(store.literals([condition], "require"), when=when, part=part))
    elif isinstance(condition, Junction):
        if condition.connective == "or":
            store.add(
                Clause(store.literals(condition.members(store.repeats), "require"), when=when, part=part)
            )
        else:
            for member in condition.members(store.repeats):
                require(store, member, when, part)
    elif isinstance(condition, Condition) and (clauses := _value_by_value(store, condition)) is not None:
        for literals in clauses:
            store.add(Clause(literals, when=when, part=part))
    elif isinstance(condition, Comparison):
        store.add(replace(store.linear(condition, "require"), when=when, part=part))
    else:
        store.add(Clause((store.literal(condition, "require"),), when=when, part=part))


def _value_by_value(store: Store, condition: Condition) -> list[tuple[int, ...]] | None:
    """Clauses for a comparison of one or two integers, which propagate better than a weighted sum."""
    wanted = not isinstance(condition, Negation)
    comparison = condition.inner if isinstance(condition, Negation) else condition
    if not isinstance(comparison, Comparison):
        return None
    atoms, constant = comparison.total._flattened()
    domains = []
    for weight, atom in atoms:
        if not isinstance(atom, Int):
            return None
        store.own(atom, "require")
        domains.append([(weight * value, each._literal) for value, each in enumerate(atom._equals, atom.low)])

    def allowed(domain: list[tuple[int, int]], rest: int) -> list[int]:
        return [literal for value, literal in domain if comparison.admits(value + rest + constant) == wanted]

    if len(domains) == 1:
        return [tuple(allowed(domains[0], 0))]
    if len(domains) != 2 or len(domains[0]) * len(domains[1]) > _MOST_PAIRS:
        return None
    return [
        (-literal, *supports)
        for mine, other in (domains, domains[::-1])
        for value, literal in mine
        if len(supports := allowed(other, value)) < len(other)
    ]
