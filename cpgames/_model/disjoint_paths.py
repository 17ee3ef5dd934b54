"""Several paths that do not meet, each between its own two ends."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from cpgames._base.errors import InputError
from cpgames._model.constraints import FALSE, TRUE, Arc, Clause, Connected, Linear
from cpgames._model.expressions import Bool
from cpgames._model.paths import Arcs, Node, simple_arcs
from cpgames._model.regions import edges_at, numbered_links
from cpgames._model.store import Store, hashable, listed


def add_disjoint_paths(
    store: Store,
    edges: Arcs[Node],
    ends: Iterable[Sequence[Node]],
    fill: bool,
    when: tuple[int, ...],
    subject: str,
    describe: Callable[[Node], str],
) -> dict[Node, Bool]:
    nodes: list[Node]
    nodes, links = numbered_links(store, edges, None, "edges")
    pairs = _numbered_pairs(ends, nodes)
    names = [describe(node) for node in nodes]
    terminals = {node for pair in pairs for node in pair}
    visited = []
    for node, literals in enumerate(edges_at(len(nodes), links)):
        visited.append(on := TRUE if fill or node in terminals else store.any_of(literals))
        if node in terminals:
            degree, says = 1, f"{subject} has one end at {names[node]}"
        elif fill:
            degree, says = 2, f"{subject} passes {names[node]} once"
        else:
            degree, says = 2, f"{subject} neither ends nor branches at {names[node]}"
        guard = when if on == TRUE else (*when, on)
        store.add(Linear(tuple(literals), degree, degree, when=guard, part=store.part(says)))

    if len(pairs) > 1:
        parts = [store.part(f"{subject} joins {names[a]} to {names[b]}") for a, b in pairs]
        _keep_pairs(store, len(nodes), links, pairs, when, parts)
    # With the pairs tied to each other, only a stray loop could stand apart.
    ties = [(min(a, b), max(a, b), TRUE) for (a, _), (b, _) in pairwise(pairs)]
    part = store.part(f"{subject} is never a closed loop")
    store.add(Connected(tuple(visited), simple_arcs(store, links + ties), when=when, part=part))
    return dict(zip(nodes, map(store.wrap, visited), strict=True))


def _numbered_pairs(ends: Any, nodes: list[Node]) -> list[tuple[int, int]]:
    number = {node: index for index, node in enumerate(nodes)}
    pairs, seen = [], set()
    for pair in listed(ends, "ends"):
        try:
            first, last = pair
        except (TypeError, ValueError):
            raise InputError(f"ends: expected a pair of nodes, got {pair!r}") from None
        for node in (first, last):
            if hashable(node, "ends") not in number:
                raise InputError(f"ends: {node!r} is on none of the edges")
            if node in seen:
                raise InputError(f"ends: {node!r} is given twice")
            seen.add(node)
        pairs.append((number[first], number[last]))
    if not pairs:
        raise InputError("ends: expected at least one pair of nodes")
    return pairs


def _keep_pairs(
    store: Store,
    size: int,
    links: list[Arc],
    pairs: list[tuple[int, int]],
    when: tuple[int, ...],
    parts: list[int],
) -> None:
    """Each pair has a colour that only its own ends have, and that spreads along the true edges.

    A literal for each colour solved published Numberlink puzzles faster than a binary or an order encoding.
    """
    own = {node: [TRUE if pair is other else FALSE for other in pairs] for pair in pairs for node in pair}
    colours = [own.get(node) or [store.new() for _ in pairs] for node in range(size)]
    for node in range(size):
        if node not in own:
            store.add(Linear(tuple(colours[node]), None, 1))
    for a, b, edge in links:
        for here, there, part in zip(colours[a], colours[b], parts, strict=True):
            for literals in ((-edge, -here, there), (-edge, here, -there)):
                if TRUE not in literals:
                    store.add(Clause(literals, when=when, part=part))
