"""Recognise a model's part that is one path through every node, with only fixed arcs and links beside it."""

from collections import defaultdict
from dataclasses import replace

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._base.run import Run
from cpgames._methods.frontier.graph import CycleCount, Edge, cycles, directed_cycles, paths
from cpgames._model.constraints import FALSE, TRUE, Circuit, Clause, Defined, Linear
from cpgames._model.problem import Problem

_OTHER_RULES = "a path shares its variables with constraints other than fixed arcs and links"


def graph_of(part: Problem, run: Run) -> CycleCount:
    """The graph whose count is the part's. Raises `Declined` unless the whole part is understood."""
    circuits = [each for each in part.constraints if isinstance(each, Circuit)]
    plain = all(isinstance(each, Circuit | Clause | Defined | Linear) for each in part.constraints)
    if len(circuits) != 1 or not plain:
        raise Declined(_OTHER_RULES)
    circuit = circuits[0]
    known, clauses = _fixed(part, run.budget)
    if FALSE in known:
        return CycleCount(0)
    if not known.issuperset([*circuit.when, *circuit.visited]):
        raise Declined("a path is conditional, or may skip nodes")
    if circuit.size < 2:
        raise Declined("a closed path has only one node")

    arcs = {(tail, head): literal for tail, head, literal in circuit.arcs if -literal not in known}
    sides: list[list[int]] = [[] for _ in range(2 * circuit.size)]  # each node's arcs in, and out
    for (tail, head), literal in run.budget.watching(arcs.items()):
        sides[2 * head].append(literal)
        sides[2 * tail + 1].append(literal)
    _check_degrees(part, known, sides, run.budget)
    chosen = _chosen_arcs(part, known, arcs, sides, run.budget)

    links = []
    for clause in clauses:
        pair = [chosen.get(literal) for literal in clause]
        if len(pair) != 2 or pair[0] is None or pair[1] != pair[0][::-1]:
            raise Declined(_OTHER_RULES)
        links.append(pair[0])
    forced = [arc for arc, literal in arcs.items() if literal in known]
    graph = _graph(circuit.size, set(arcs), forced, links, run.budget)
    free = set(part.answers).difference(map(abs, known), map(abs, chosen))
    return replace(graph, factor=graph.factor << len(free))


def _fixed(part: Problem, budget: Budget) -> tuple[set[int], list[set[int]]]:
    """The literals that plainly must hold (`FALSE` if they clash), and the clauses that they leave open."""
    known = {TRUE}
    waiting = [each for each in part.constraints if isinstance(each, Clause | Defined)]
    while True:
        size = len(known)
        later: list[Clause | Defined] = []
        clauses = []
        for each in budget.watching(waiting):
            body = each.body if isinstance(each, Defined) else each
            if isinstance(each, Defined) and each.when:
                raise Declined(_OTHER_RULES)
            if isinstance(each, Defined) and known.isdisjoint((each.literal, -each.literal)):
                later.append(each)  # while its helper is free, a definition forbids nothing
            elif not isinstance(body, Clause):
                raise Declined(_OTHER_RULES)
            elif isinstance(each, Defined) and each.literal not in known:
                known.update(-literal for literal in body.literals)
            elif known.isdisjoint(literals := {*body.literals, *(-literal for literal in body.when)}):
                left = {literal for literal in literals if -literal not in known}
                if len(left) > 1:
                    later.append(each)
                    clauses.append(left)
                else:
                    known.update(left or [FALSE])
        if any(-literal in known for literal in known):
            return {FALSE}, []
        if len(known) == size:
            return known, clauses
        waiting = later


def _check_degrees(part: Problem, known: set[int], sides: list[list[int]], budget: Budget) -> None:
    """The sums must say "one arc in and one arc out" of every node, and nothing else."""
    stated = set()
    for each in budget.watching(part.constraints):
        if isinstance(each, Linear):
            if (each.low, each.high, each.weights) != (1, 1, None) or not known.issuperset(each.when):
                raise Declined(_OTHER_RULES)
            stated.add(tuple(sorted(literal for literal in each.literals if -literal not in known)))
    wanted = {tuple(sorted(side)) for side in sides}
    # A sum of constants shares no variable with the path, so it stands in another part.
    if stated - wanted or any(set(side) - {TRUE} for side in wanted - stated):
        raise Declined("a path has parallel arcs, or other sums on its variables")


def _chosen_arcs(
    part: Problem, known: set[int], arcs: dict[Edge, int], sides: list[list[int]], budget: Budget
) -> dict[int, Edge]:
    """The arcs that are free to choose, by literal. Each must be an answer variable of its own."""
    helpers = {each.literal: each.body for each in part.constraints if isinstance(each, Defined)}
    answers = set(part.answers)
    users = defaultdict(list)
    for (tail, head), literal in budget.watching(arcs.items()):
        if literal not in known:
            users[abs(literal)].append((tail, head))

    def is_terminal(arc: Edge) -> bool:
        """An open path's arc to or from the root is defined as "no other arc on this side"."""
        others = list(sides[2 * arc[1] if arc[0] == 0 else 2 * arc[0] + 1])
        others.remove(arcs[arc])
        body = helpers.get(-arcs[arc], Clause((-arcs[arc],)))
        return isinstance(body, Clause) and {each for each in body.literals if -each not in known} == set(
            others
        )

    chosen = {}
    for variable, sharing in budget.watching(users.items()):
        # A terminal arc follows from the inner arcs beside it, so it is not a choice.
        owners = [arc for arc in sharing if 0 not in arc or not is_terminal(arc)]
        if len(owners) > 1 or (owners and (variable not in answers or variable in helpers)):
            raise Declined("each arc of a path needs an answer variable of its own")
        chosen.update({arcs[arc]: arc for arc in owners})
    if not answers.isdisjoint(map(abs, helpers)):
        raise Declined(_OTHER_RULES)
    return chosen


def _graph(size: int, arcs: set[Edge], forced: list[Edge], links: list[Edge], budget: Budget) -> CycleCount:
    """Without direction where that loses nothing, since it is much the cheaper."""
    if any(len({arc[side] for arc in forced}) < len(forced) for side in (0, 1)):
        return CycleCount(0)
    inner = [arc for arc in arcs if 0 not in arc]
    firsts, lasts = [head for tail, head in arcs if tail == 0], [tail for tail, head in arcs if head == 0]
    firsts = [head for tail, head in forced if tail == 0] or firsts
    lasts = [tail for tail, head in forced if head == 0] or lasts
    if size > 2 and all(arc[::-1] in arcs for arc in inner):
        is_open = {len(firsts), len(lasts)} <= {1, size - 1}  # each end is either fixed or anywhere
        if is_open and all(0 in arc for arc in forced) and all(0 not in link for link in links):
            start, end = (nodes[0] if len(nodes) == 1 else None for nodes in (firsts, lasts))
            return paths(range(1, size), inner, budget, start=start, end=end, forced=links)
        if len(forced) <= 1 and all(arc[::-1] in arcs or arc in forced for arc in arcs):
            graph = cycles(range(size), arcs, budget, forced=links + forced)
            return graph if forced else replace(graph, factor=2 * graph.factor)
    if links:
        raise Declined("a path has both one-way arcs and links that may be walked either way")
    return directed_cycles(size, arcs, budget, forced=forced)
