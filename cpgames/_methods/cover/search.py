"""A depth-first search over bit sets of options.

A node holds the *live* options: those that can join the ones laid so far. It fails when a needed piece has none,
or when they reach fewer places than are still to be filled.
"""

import heapq
import math
from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.cover.items import highest_first
from cpgames._methods.cover.space import Space

# Work is measured in placements tried. A depth-first search can lose itself in a large packing, so a beam
# search takes turns with it while solutions are wanted and none comes.
DEEPEST_PLAIN_SEARCH = 9  # pieces
WORK_BEFORE_BEAM = 2_000
FIRST_BEAM, WIDEST_BEAM = 8, 2_000
# Neither learns from a dead end, so a solver takes over after this much work without any solution,
# except on a small, tight packing, where the search is far ahead.
PATIENCE = 1_500_000
SMALL_PACKING = 12  # pieces, and places to spare
MOST_BYTES = 500_000_000  # in the nodes held at once


class Node(NamedTuple):
    live: int
    laid: int
    left: int  # pieces still to lay
    to_fill: int  # places, at the least
    stock: tuple[int, ...]  # the copies left of each piece
    guards: int  # the guard bits of the pieces with copies left
    places: list[int]  # for each place that can still be filled, the live placements on it
    history: Any  # for `Space.lay`


def _completions(leaf: Node) -> Iterator[int]:
    return (
        (leaf.laid | 1 << number for number in highest_first(leaf.live)) if leaf.left else iter([leaf.laid])
    )


class Search:
    """One run. It declines after `most_work`, and pauses after each `stride` of work."""

    def __init__(
        self, space: Space[Any], budget: Budget, *, most_work: float = math.inf, stride: int = 500
    ) -> None:
        self.space, self.budget, self.most_work, self.stride = space, budget, most_work, stride
        self.most_nodes = MOST_BYTES // (1 + len(space.places) * (40 + len(space.options) // 8))
        if space.to_lay + (0 if space.by_pieces else space.to_fill) > self.most_nodes:
            raise Declined("there are too many pieces for the search")
        self.work = 0
        # Turned and mirrored solutions are searched only once: of the placements of the `pivot` piece that
        # are images of one another, one is tried. `twins` has the symmetries that give the others.
        self.pivot = 0
        self.twins: dict[int, list[dict[int, int]]] = {}

    def root(self) -> Node | None:
        """The node with the shown pieces laid, unless they clash."""
        space = self.space
        live = space.runs | sum(1 << number for number in space.shown)
        history: Any = ()
        for number in space.shown:
            self.budget.check()
            if not live >> number & 1:
                return None
            live &= space.relate(number)
            history, barred = space.lay(history, number)
            live &= ~barred
        places = [here for place in space.places if (here := space.on[place] & live)]
        if len(places) < space.to_fill or not all(live & run for run in space.needed):
            return None
        laid = sum(1 << number for number in space.shown)
        return Node(live, laid, space.to_lay, space.to_fill, space.stock, sum(space.guard), places, history)

    def without_mirror_images(self, root: Node) -> Node:
        space = self.space
        single = [kind for kind, copies in enumerate(space.stock) if copies == 1]
        if space.shown or not single or root.left < 3 or not space.by_pieces:
            return root
        if len(symmetries := space.symmetries()) < 2:
            return root
        runs = [space.of_kind[kind] for kind in single]
        self.pivot = pivot = max(runs, key=lambda run: space.size[run.bit_length() - 1])
        live, unseen = root.live & ~pivot, pivot
        for place in root.places:
            for number in highest_first(place & unseen):
                if unseen >> number & 1:
                    orbit = {image[number]: image for image in symmetries}
                    self.twins[number] = list(orbit.values())
                    unseen &= ~sum(1 << twin for twin in orbit)
                    live |= 1 << number
        return root._replace(live=live, places=[here for place in root.places if (here := place & live)])

    def choices(self, node: Node) -> list[int]:
        """Sets of placements, few in all, such that every solution below the node has one of them."""
        places = sorted(node.places, key=int.bit_count)[: max(0, len(node.places) - node.to_fill + 1)]
        union = 0
        for place in places:
            union |= place
        live = node.live
        if not node.left:
            return places
        piece = min([here for run in self.space.needed if (here := run & live)], key=int.bit_count)
        return [piece] if piece.bit_count() <= union.bit_count() or not node.to_fill else places

    def children(self, node: Node, choices: list[int]) -> Iterator[Node]:
        """The viable nodes with one more piece. A placement, once tried, is barred from the later ones."""
        space = self.space
        kinds, beside, runs = space.kind, space.beside, space.runs
        live, laid, left, unfilled, stock, guards, places, history = node
        for choice in choices:
            choice &= live
            self.work += choice.bit_count()
            while choice:
                number = choice.bit_length() - 1
                bit = 1 << number
                choice ^= bit
                live ^= bit
                kind = kinds[number]
                rest = live & (beside[number] or space.relate(number))
                needed = guards ^ space.guard[kind] if stock[kind] == 1 else guards
                if (rest + runs) & needed != needed:
                    continue
                if stock[kind] == 1:
                    rest &= space.others[kind]
                to_fill = unfilled - space.size[number]
                reached = [here for place in places if (here := place & rest)]
                if len(reached) < to_fill:
                    continue
                longer, barred = space.lay(history, number)
                if barred & rest:
                    rest &= ~barred
                    reached = [here for place in reached if (here := place & rest)]
                    if len(reached) < to_fill or (rest + runs) & needed != needed:
                        continue
                fewer = (*stock[:kind], stock[kind] - 1, *stock[kind + 1 :])
                to_lay = left - 1 if space.guard[kind] else left
                yield Node(rest, laid | bit, to_lay, to_fill, fewer, needed, reached, longer)

    def leaves(self, root: Node) -> Iterator[Node | None]:
        """Depth first to the solutions, or to the last piece if each of its live placements gives one.

        Yields None now and then, so that the caller may do other work or give up.
        """
        stack = [iter([root])]
        next_check, by_pieces = 0, self.space.by_pieces
        while stack:
            for node in stack[-1]:
                if self.work >= next_check:
                    self.budget.check()
                    if self.work > self.most_work:
                        raise Declined("the search would take too long")
                    yield None
                    next_check = self.work + self.stride
                if node.left > 1 if by_pieces else node.left or node.to_fill:
                    stack.append(self.children(node, self.choices(node)))
                    break
                yield node
            else:
                stack.pop()

    def beam(self, root: Node, width: int) -> Generator[None, None, list[Node]]:
        """Some leaves, found by filling the board from one end and keeping the most promising nodes."""
        evenness = 1.2 / max(2, *root.stock)

        def promise(node: Node) -> float:
            # A node is promising if it has few dead places, uses the pieces evenly and has many placements left.
            uneven = sum(copies * copies for copies in node.stock)
            return len(node.places) - node.to_fill - evenness * uneven + 6 * math.log(node.live.bit_count())

        level = [root]
        for _ in range(root.left - 1):
            grown: dict[tuple[int, tuple[int, ...]], Node] = {}
            for node in level:
                self.budget.check()
                for child in self.children(node, node.places[: min(3, len(node.places) - node.to_fill + 1)]):
                    grown.setdefault((child.live, child.stock), child)
                yield None
                if len(grown) > 4 * width:
                    grown = dict(heapq.nlargest(width, grown.items(), key=lambda item: promise(item[1])))
            level = heapq.nlargest(width, grown.values(), key=promise)
        return level

    def _with_images(self, solution: int) -> list[int]:
        pivot = solution & self.pivot
        if not pivot:
            return [solution]
        images = self.twins[pivot.bit_length() - 1]
        return [sum(1 << image[number] for number in highest_first(solution)) for image in images]

    def _leaves_and_beams(self) -> Iterator[tuple[Node, bool] | None]:
        """Every leaf of the depth-first search, after any from the beam, which are marked True.

        None is a pause.
        """
        root = self.root()
        if root is None:
            return
        by_pieces = self.space.by_pieces
        patient = by_pieces and max(root.left, len(root.places) - root.to_fill) <= SMALL_PACKING
        width = FIRST_BEAM
        widest = (
            min(WIDEST_BEAM, self.most_nodes // 4) if by_pieces and root.left > DEEPEST_PLAIN_SEARCH else 0
        )
        turn = WORK_BEFORE_BEAM
        for leaf in self.leaves(self.without_mirror_images(root)):
            if leaf is not None:
                yield leaf, False
                patient, widest = True, 0
            elif self.work > PATIENCE and not patient:
                raise Declined("the search meets too many dead ends")
            elif self.work > turn and width <= widest:
                before = self.work
                for node in (yield from self.beam(root, width)):
                    yield node, True
                    patient = True
                turn, width = 2 * self.work - before, 3 * width
            else:
                yield None

    def found(self) -> Iterator[int]:
        """Each solution once, as a bit set of options."""
        return (solution for solution in self.found_with_pauses() if solution is not None)

    def found_with_pauses(self) -> Iterator[int | None]:
        from_beam: set[int] = set()
        for reached in self._leaves_and_beams():
            if reached is None:
                yield None
                continue
            leaf, by_beam = reached
            for solution in _completions(leaf):
                self.budget.check()
                for image in [solution] if by_beam else self._with_images(solution):
                    if image not in from_beam:
                        yield image
                if by_beam:
                    from_beam.add(solution)

    def bounds(self) -> Iterator[int]:
        """Lower bounds, and last the count."""
        total = 0
        from_beam: set[int] = set()
        for leaf, by_beam in filter(None, self._leaves_and_beams()):
            if by_beam:
                from_beam.update(_completions(leaf))
            elif leaf.live & self.pivot:
                total += sum(len(self.twins[number]) for number in highest_first(leaf.live))
            else:
                pivot = (leaf.laid & self.pivot).bit_length() - 1
                twins = len(self.twins[pivot]) if self.pivot else 1
                total += twins * (leaf.live.bit_count() if leaf.left else 1)
            yield max(total, len(from_beam))
