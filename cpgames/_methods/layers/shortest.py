"""The fewest moves to the goal, by A* search, where a move is a letter."""

from contextlib import suppress
from heapq import heappop, heappush

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._base.limits import limit
from cpgames._base.run import Run
from cpgames._interface.method import Progress
from cpgames._methods.layers.plans import Plans, Space, State
from cpgames._methods.layers.search import Finder

_FIRST_GUESS = 4096  # states expanded


def search_shortest(space: Space[State], progress: Progress, run: Run) -> None:
    if not space.start_need:
        progress.best = None if space.start_need is None else {"moves": ""}
        return
    plans, budget, next_guess = Plans(space, limit("moves"), run.memory_limit), run.budget, _FIRST_GUESS
    reached: dict[State, tuple[int, State, str]] = {space.start: (0, space.start, "")}
    queue, order, work = [(space.start_need, space.start_need, 0, space.start)], 0, 0
    while queue:
        bound, need, _, state = heappop(queue)
        time = bound - need
        if time > reached[state][0]:
            continue
        if bound > progress.lower_bound:
            progress.lower_bound = bound
            budget.report(f"at least {bound} moves are needed; {len(reached):,} states seen")
        if progress.best is not None and len(progress.best["moves"]) <= bound:
            return
        if not work % 256:
            budget.check()
            if len(reached) > plans.capacity:
                raise Declined("its states do not fit in memory")
            if work >= next_guess and progress.best is None:
                next_guess *= 4
                _guess(plans, progress, budget, min(2 * work, plans.capacity - len(reached) + 1))
        work += 1
        for letter, after, its_need in space.steps(state):
            if after not in reached or time + 1 < reached[after][0]:
                reached[after], order = (time + 1, state, letter), order - 1
                if not its_need:  # no state in the queue has a lower bound below this plan's length
                    progress.best = {"moves": _spelt(after, reached)}
                    return
                heappush(queue, (time + 1 + its_need, its_need, order, after))


def _guess(plans: Plans[State], progress: Progress, budget: Budget, states: int) -> None:
    """A greedy search for any plan, so that a time-out has one to show."""
    with suppress(Declined):
        moves = next(Finder(plans, budget, states).listing(), None)
        progress.best = None if moves is None else {"moves": "".join(moves)}


def _spelt(state: State, reached: dict[State, tuple[int, State, str]]) -> str:
    letters = []
    while reached[state][0]:
        _, state, letter = reached[state]
        letters.append(letter)
    return "".join(reversed(letters))
