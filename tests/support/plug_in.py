"""A plug-in's kind that uses all of the modelling language. A stored certificate rests on it, so it never changes."""

from itertools import permutations

import cpgames
from cpgames.extend import Document, Formulation

SOLUTION = {"x": [2, 0, 1]}


class MedleyDocument(Document, frozen=True):
    clues: tuple[tuple[int, int], ...] = ()


class Medley(cpgames.Puzzle):
    kind, schema = "medley", MedleyDocument

    def formulate(self, model):
        x, wide = model.ints(3, 0, 2, "x"), model.int(0, 9, encoding="order")
        flags = model.bools((2, 2))
        model.answer(x)
        model.all_different(x)
        model.table([x[0], x[1]], [(2, 0), (2, 1), (1, 2), (0, 1)])
        model.transitions(list(x), "a", [("a", 2, "b"), ("b", 0, "b"), ("b", 1, "b"), ("a", 1, "b")], ["b"])
        model.require(x[1] < x[2])
        model.require(2 * x[0] + 3 * x[2] == wide)
        shared = flags[0, 0] | (x[0] + x[1] >= 2)
        model.require((shared & flags[0, 1]) | (shared ^ flags[1, 1]), when=~flags[1, 0])
        model.linear([(3, flags[0, 0]), (-2, wide), (2, shared)], "<=", 1)
        model.at_most(3, flags)
        model.at_least(2, [*flags, model.any_of([shared, x[2] != 0]), model.all_of(flags[0])])
        model.connected(flags)
        route = model.path({pair: model.bool() for pair in permutations(range(4), 2)}, start=0)
        model.require(route.at(2, 1).implies(x[0] == 2))
        order = model.order({pair: model.bool() for pair in permutations("abc", 2)})
        model.require(order.step("c") > x[0])
        model.loop({pair: model.bool() for pair in [(0, 1), (1, 2), (0, 2), (2, 3), (0, 3)]})
        for place, value in self.document.clues:
            model.clue(x[place] == value)
        return Formulation(
            model,
            lambda values: {"x": [values[each] for each in x]},
            lambda solution: [each == value for each, value in zip(x, solution["x"], strict=True)],
        )

    def violations(self, solution):
        return [] if solution == SOLUTION else ["it is not the one solution"]

    def pool(self, target):
        return list(enumerate(target["x"]))
