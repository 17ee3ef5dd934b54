"""The part of `Model` for paths, loops, orders and connected regions."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cpgames._base.keywords import checked_keywords
from cpgames._model import orders, paths, regions
from cpgames._model.arrays import Array
from cpgames._model.core import ModelCore, When
from cpgames._model.expressions import Truth
from cpgames._model.orders import Ordering
from cpgames._model.paths import Arcs, Node, Route


@checked_keywords
class GraphRules(ModelCore):
    def path(
        self,
        arcs: Arcs[Node],
        nodes: Iterable[Node] | None = None,
        *,
        start: Node | None = None,
        end: Node | None = None,
        closed: builtins.bool = False,
        visited: Mapping[Node, Truth] | None = None,
        when: When = None,
        says: str | None = None,
        describe: Callable[[Node], str] = str,
    ) -> Route[Node]:
        """The true arcs form one directed path through every node, or with `closed` one cycle.

        `arcs` maps `(from, to)` to a variable, or lists `(from, to, variable)`, which allows parallel arcs.
        `nodes` defaults to the arcs' ends. A node in `visited` is on the path exactly when its condition is
        true. Here `says` names the path ("the tour"), and `describe` names a node.

        >>> import cpgames
        >>> model = cpgames.Model()
        >>> arcs = {(a, b): model.bool(a + b) for a in "wxyz" for b in "wxyz" if a != b}
        >>> route = model.path(arcs, start="w")
        >>> model.require(route.at("z", 1))
        >>> cpgames.count(model).count
        2
        """
        store = self._store
        guard, subject = store.guard(when), says or "the path"
        return paths.add_path(
            store, arcs, nodes, (start, end), closed, visited or {}, guard, subject, describe
        )

    def order(
        self,
        precedences: Arcs[Node],
        nodes: Iterable[Node] | None = None,
        *,
        when: When = None,
        says: str | None = None,
    ) -> Ordering[Node]:
        """The true precedences, each `(earlier, later)` as in `path`, form no cycle.

        >>> import cpgames
        >>> model = cpgames.Model()
        >>> before = {(a, b): model.bool(a + b) for a in "xyz" for b in "xyz" if a != b}
        >>> ordering = model.order(before)
        >>> cpgames.count(model).count
        25
        >>> model.require(ordering.step("z") == 3)
        >>> cpgames.count(model).count
        4
        """
        store = self._store
        return orders.add_order(store, precedences, nodes, store.guard(when), store.part(says))

    def connected(
        self,
        active: Array[Any] | Mapping[Node, Truth],
        links: Iterable[tuple[Node, Node]] | Arcs[Node] | None = None,
        *,
        when: When = None,
        says: str | None = None,
    ) -> None:
        """The nodes whose condition is true form one region, or there are none.

        `links` are pairs of nodes, or as in `path` where a link has a condition of its own; they lead both
        ways. Without them, `active` must be an array, whose cells are joined through their sides.

        >>> import cpgames
        >>> model = cpgames.Model()
        >>> model.connected(model.bools((2, 2)))
        >>> cpgames.count(model).count
        14
        """
        store = self._store
        regions.add_connected(store, active, links, store.guard(when), store.part(says))

    def loop(
        self,
        edges: Arcs[Node],
        *,
        when: When = None,
        says: str | None = None,
        describe: Callable[[Node], str] = str,
    ) -> None:
        """The true edges, given as in `path` but with no direction, form one closed loop. It may miss nodes.

        >>> import cpgames; model = cpgames.Model()
        >>> model.loop({edge: model.bool() for edge in [(0, 1), (1, 2), (2, 0), (2, 3)]}); cpgames.count(model).count
        1
        """
        store = self._store
        regions.add_loop(store, edges, store.guard(when), says or "the loop", describe)
