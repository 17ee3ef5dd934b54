"""The part of `Model` for the placements of a shape, and the steps of a plan."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Mapping, Sequence

from cpgames._base.keywords import checked_keywords
from cpgames._base.limits import check_limit
from cpgames._base.run import whole_number
from cpgames._model.core import ModelCore, When
from cpgames._model.expressions import Bool, Truth
from cpgames._model.placements import Cells, checked_cells, placements_on, shape_cells
from cpgames._model.plans import Action, Fact, Plan, add_plan
from cpgames._model.store import worded


@checked_keywords
class PackingRules(ModelCore):
    def placements(
        self,
        shape: Iterable[str] | Iterable[Sequence[builtins.int]],
        cells: Iterable[Sequence[builtins.int]],
        name: str | None = None,
        *,
        turns: builtins.bool = True,
        flips: builtins.bool = True,
        says: str | None = None,
        denies: str | None = None,
    ) -> dict[Cells, Bool]:
        """A new Boolean for each way to lay `shape` on `cells`, under the sorted cells that it covers.

        The shape is `(row, col)` pairs, or rows of text with a dot or a space for each gap. It may take quarter
        `turns`, and `flips` from left to right. In the wording, `{at}` stands for the cells. No rule is added.

        >>> import cpgames; model = cpgames.Model()
        >>> lies = model.placements(["##"], [(0, 0), (0, 1), (1, 0)], "domino")
        >>> list(lies)
        [((0, 0), (0, 1)), ((0, 0), (1, 0))]
        >>> model.exactly(1, lies.values()); cpgames.count(model).count
        2
        """
        found = placements_on(checked_cells(cells, "cells"), shape_cells(shape), turns, flips, self.budget)
        check_limit("named_variables", len(found), "cells")
        stem = worded(name, "name") or self._fresh_name(None)
        says, denies = worded(says, "says"), worded(denies, "denies")
        lies = {}
        for covered in found:
            at = str(list(map(list, covered)))
            lies[covered] = self.bool(
                stem + at,
                says=says and says.replace("{at}", at),
                denies=denies and denies.replace("{at}", at),
            )
        return lies

    def plan(
        self,
        start: Mapping[Fact, Truth],
        actions: Mapping[Action, tuple[Mapping[Fact, builtins.bool], Mapping[Fact, builtins.bool]]],
        steps: builtins.int,
        goal: Mapping[Fact, builtins.bool],
        name: str | None = None,
        *,
        when: When = None,
        says: str | None = None,
    ) -> Plan[Fact, Action]:
        """Exactly `steps` actions, one after another, lead from `start` to a state that agrees with `goal`.

        `start` gives every fact its value, or a condition. `actions` maps each to `(needs, sets)`: the values that
        facts must have before it, and those that it gives them. Other facts stay as they are. While `when` is
        false no action is taken. Here `says` names the plan ("the game").

        >>> import cpgames; model = cpgames.Model()
        >>> actions = {"unlock": ({}, {"locked": False}), "open": ({"locked": False}, {"open": True})}
        >>> plan = model.plan({"locked": True, "open": False}, actions, 2, {"open": True})
        >>> plan.taken(cpgames.solve(model).solution)
        ['unlock', 'open']
        """
        steps, subject = whole_number(steps, "steps", 0), worded(says, "says") or "the plan"
        stem = worded(name, "name") or self._fresh_name(None)
        guard = list(map(self._store.wrap, self._store.guard(when)))
        return add_plan(self, start, actions, steps, goal, stem, guard, subject)
