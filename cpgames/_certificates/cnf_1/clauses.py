"""Each sort of constraint as clauses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from cpgames._certificates.cnf_1 import graphs
from cpgames._certificates.cnf_1.cnf import Cnf
from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Json, Rules
from cpgames._certificates.cnf_1.sums import add_linear


def compiled(rules: Rules) -> Cnf:
    cnf = Cnf(rules.size, rules.watch)
    for literal in rules.clues:
        cnf.add(literal)
    for constraint in rules.constraints:
        cnf.when = constraint.get("when", ())
        _ENCODERS[constraint["type"]](cnf, constraint)
    return cnf


def _add_definition(cnf: Cnf, definition: Json) -> None:
    helper, body, when = definition["literal"], definition["body"], cnf.when
    if body["type"] == "clause":
        cnf.add(-helper, *body["literals"])
        for literal in body["literals"]:
            cnf.add(helper, -literal)
        return
    ways_to_fail = []
    if body.get("low") is not None:
        ways_to_fail.append((cnf.new(), body | {"low": None, "high": body["low"] - 1}))
    if body.get("high") is not None:
        ways_to_fail.append((cnf.new(), body | {"low": body["high"] + 1, "high": None}))
    cnf.add(helper, *(selector for selector, _ in ways_to_fail))
    for selector, linear in [(helper, body), *ways_to_fail]:
        cnf.when = (*when, selector)
        add_linear(cnf, linear)


def _add_table(cnf: Cnf, table: Json) -> None:
    """A variable for each row, and each value needs a row that has it."""
    rows_with = defaultdict(list)
    selectors = [cnf.new() for _ in table["rows"]]
    cnf.add(FALSE, *selectors)
    for selector, row in zip(selectors, table["rows"], strict=True):
        for literal in row:
            cnf.add(-selector, literal)
            rows_with[literal].append(selector)
    for column in table["columns"]:
        _need_support(cnf, column, rows_with)


def _add_transitions(cnf: Cnf, automaton: Json) -> None:
    """A variable for each state and arc. States need an arc in and out, and symbols an arc."""
    states = {0: TRUE}
    for symbols, layer in zip(automaton["symbols"], automaton["layers"], strict=True):
        following = {head: cnf.new() for head in dict.fromkeys(head for _, head, _ in layer)}
        out_of, into, reading = (defaultdict[int, list[int]](list) for _ in range(3))
        for tail, head, symbol in layer:
            taken = cnf.new()
            for supports, literal in ((out_of, states[tail]), (reading, symbol), (into, following[head])):
                cnf.add(-taken, literal)
                supports[literal].append(taken)
        _need_support(cnf, states.values(), out_of)
        _need_support(cnf, following.values(), into)
        _need_support(cnf, symbols, reading)
        states = following


def _need_support(cnf: Cnf, literals: Iterable[int], supports: Mapping[int, list[int]]) -> None:
    for literal in literals:
        cnf.add(-literal, *supports.get(literal, ()))


_ENCODERS: dict[str, Callable[[Cnf, Json], None]] = {
    "clause": lambda cnf, clause: cnf.add(*clause["literals"]),
    "linear": add_linear,
    "defined": _add_definition,
    "table": _add_table,
    "transitions": _add_transitions,
    "order": graphs.add_order,
    "circuit": graphs.add_circuit,
    "positions": graphs.add_positions,
    "connected": graphs.add_connected,
}
