"""`Model`: the public way to state a puzzle's rules."""

from __future__ import annotations

import builtins

from cpgames._base.errors import InputError, suggestion
from cpgames._base.keywords import checked_keywords
from cpgames._model.division import Division
from cpgames._model.graph_rules import GraphRules
from cpgames._model.packing_rules import PackingRules
from cpgames._model.showing import Showing
from cpgames._model.store import Part
from cpgames._model.switching import switched_off


@checked_keywords
class Model(Division, GraphRules, PackingRules, Showing):
    """Variables, constraints, answers and clues. The queries take a model wherever they take a puzzle.

    Every constraint takes `when`, a condition or a list of them, and binds only while they are all true.
    It also takes `says`, the constraint in a player's words, which `check` and `explain` quote.

    >>> import cpgames
    >>> model = cpgames.Model()
    >>> x = [model.bool(f"x{i}") for i in range(6)]
    >>> model.exactly(3, x)
    >>> cpgames.count(model).count
    20
    """

    def copy(self) -> Model:
        """A model with the same variables and constraints. What is added to either later is its own.

        >>> import cpgames; model = cpgames.Model()
        >>> lit, variant = model.bool(), model.copy()
        >>> variant.require(lit); cpgames.count(model).count, cpgames.count(variant).count
        (2, 1)
        """
        copy = Model()
        copy._store = self._store.fork()
        return copy

    def without(self, *wordings: str | Part) -> Model:
        """A copy with these parts switched off. A string stands for each rule or part so worded."""
        parts, off = self._store.parts, set[builtins.int]()
        for wording in wordings:
            found = {number for number, part in enumerate(parts) if wording in (part, part.rule, part.says)}
            if not found or not wording:
                known = dict.fromkeys(text for part in parts for text in (part.rule, part.says) if text)
                raise InputError(f"without: nothing says {wording!r}; {suggestion(wording, known)}")
            off |= found
        copy = self.copy()
        copy._store.constraints = switched_off(self._store.constraints, off)
        return copy
