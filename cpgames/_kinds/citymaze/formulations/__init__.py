"""City Maze's rules as models. Here is what they leave out: pruning, and reading a solution off the arrows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from cpgames._interface.puzzle import Formulation
from cpgames._kinds.citymaze.city import State, arrows_of, solution_of
from cpgames._kinds.citymaze.document import Arrow, Route
from cpgames._model.expressions import Bool
from cpgames._model.model import Model

WayOn = tuple[State, Arrow | None]
"""The next state, and the arrow that leads there, or None for the bare street."""


def useful_steps(
    model: Model, route: Route, ways_on: Callable[[State], Iterable[WayOn]]
) -> list[tuple[State, State, Arrow | None]]:
    """The steps from state to state that lie on some way from the start to a destination."""
    start = (route.start, route.heading)
    steps, sources = [], defaultdict(list)
    reached = [start]
    for here in model.budget.watching(reached):
        for there, arrow in () if route.destinations == (here[0],) else ways_on(here):
            if there not in (here, start):
                reached += [] if there in sources else [there]
                steps.append((here, there, arrow))
                sources[there].append(here)
    queue = [state for state in reached if state[0] in route.destinations]
    useful = set(queue)
    for there in model.budget.watching(queue):
        queue += (fresh := set(sources[there]) - useful)
        useful |= fresh
    return [step for step in steps if step[1] in useful]


def answered_by(model: Model, laid: Mapping[Arrow, Bool]) -> Formulation:
    model.answer(laid)
    return Formulation(
        model,
        decode=lambda values: solution_of(values.chosen(laid)),
        encode=lambda solution: [laid[arrow] for arrow in arrows_of(solution)],
    )
