"""An exact search for IQ-Steps, over bit sets of placements.

A node holds the *live* placements: those that can join the pieces laid so far without an overlap or a cycle
of covers. It fails when a piece has none, or when they reach fewer places than there are rings to lay.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._kinds.steps.equipment import Equipment, Placement
from cpgames._kinds.steps.search_space import Space, highest_first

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
_WORK_BETWEEN_CHECKS = 500


class Node(NamedTuple):
    live: int
    laid: int
    left: int  # pieces still to lay
    rings: int  # their rings
    stock: tuple[int, ...]  # the copies left of each piece
    guards: int  # the guard bits of the pieces with copies left
    places: list[int]  # for each place that can still be filled, the live placements on it
    # For each laid piece: what would come after it and before it, directly or through other laid pieces.
    order: list[tuple[int, int]]


def _lay(space: Space, order: list[tuple[int, int]], number: int) -> tuple[list[tuple[int, int]], int]:
    """The order with one more placement, and the placements that would then close a cycle through it."""
    bit = 1 << number
    after, before = space.above[number], space.below[number]
    for later, earlier in order:
        if earlier & bit:
            after |= later
        elif later & bit:
            before |= earlier
    order = [
        (later | after, earlier)
        if later & bit
        else (later, earlier | before)
        if earlier & bit
        else (later, earlier)
        for later, earlier in order
    ]
    order.append((after, before))
    return order, after & before


def _completions(leaf: Node) -> Iterator[int]:
    return (
        (leaf.laid | 1 << number for number in highest_first(leaf.live)) if leaf.left else iter([leaf.laid])
    )


class Search:
    """One run. With `pairs_only`, it bars only the cycles of two covers, which is not the game's rule."""

    def __init__(
        self,
        equipment: Equipment,
        shown: Sequence[Placement],
        budget: Budget,
        *,
        most_work: float = math.inf,
        pairs_only: bool = False,
    ) -> None:
        self.most_work, self.pairs_only = most_work, pairs_only
        self.space = Space(equipment, shown, budget)
        self.budget = budget
        self.most_nodes = MOST_BYTES // (1 + len(self.space.places) * (40 + len(self.space.placements) // 8))
        if equipment.copies.total() > self.most_nodes:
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
        order: list[tuple[int, int]] = []
        for number in space.shown:
            self.budget.check()
            if not live >> number & 1:
                return None
            live &= space.relate(number)
            order, cyclic = _lay(space, order, number)
            live &= ~cyclic
        rings = sum(size * copies for size, copies in zip(space.sizes, space.stock, strict=True))
        places = [here for cell in space.places if (here := space.on[cell] & live)]
        if len(places) < rings or not all(live & run for run in space.of_kind):
            return None
        laid = sum(1 << number for number in space.shown)
        return Node(live, laid, sum(space.stock), rings, space.stock, sum(space.guard), places, order)

    def without_mirror_images(self, root: Node) -> Node:
        space = self.space
        single = [kind for kind, copies in enumerate(space.stock) if copies == 1]
        if space.shown or not single or root.left < 3:
            return root
        self.pivot = pivot = space.of_kind[max(single, key=space.sizes.__getitem__)]
        symmetries, live, unseen = space.symmetries(), root.live & ~pivot, pivot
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
        places = sorted(node.places, key=int.bit_count)[: max(0, len(node.places) - node.rings + 1)]
        union = 0
        for place in places:
            union |= place
        live = node.live
        piece = min([here for run in self.space.of_kind if (here := run & live)], key=int.bit_count)
        return [piece] if piece.bit_count() <= union.bit_count() else places

    def children(self, node: Node, choices: list[int]) -> Iterator[Node]:
        """The viable nodes with one more piece. A placement, once tried, is barred from the later ones."""
        space = self.space
        kinds, beside, runs = space.kind, space.beside, space.runs
        live, laid, left, rings, stock, guards, places, order = node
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
                to_fill = rings - space.sizes[kind]
                reached = [here for place in places if (here := place & rest)]
                if len(reached) < to_fill:
                    continue
                longer, cyclic = _lay(space, order, number)
                if cyclic & rest and not self.pairs_only:
                    rest &= ~cyclic
                    reached = [here for place in reached if (here := place & rest)]
                    if len(reached) < to_fill or (rest + runs) & needed != needed:
                        continue
                fewer = (*stock[:kind], stock[kind] - 1, *stock[kind + 1 :])
                yield Node(rest, laid | bit, left - 1, to_fill, fewer, needed, reached, longer)

    def leaves(self, root: Node) -> Iterator[Node | None]:
        """Depth first to the nodes with at most one piece left, where each live placement is a solution.

        Yields None now and then, so that the caller may do other work or give up.
        """
        stack = [iter([root])]
        next_check = 0
        while stack:
            for node in stack[-1]:
                if self.work >= next_check:
                    self.budget.check()
                    if self.work > self.most_work:
                        raise Declined("the search would take too long")
                    yield None
                    next_check = self.work + _WORK_BETWEEN_CHECKS
                if node.left > 1:
                    stack.append(self.children(node, self.choices(node)))
                    break
                yield node
            else:
                stack.pop()

    def beam(self, root: Node, width: int) -> list[Node]:
        """Some leaves, found by filling the board from one end and keeping the most promising nodes."""
        evenness = 1.2 / max(2, *root.stock)

        def promise(node: Node) -> float:
            # A node is promising if it has few dead places, uses the pieces evenly and has many placements left.
            uneven = sum(copies * copies for copies in node.stock)
            return len(node.places) - node.rings - evenness * uneven + 6 * math.log(node.live.bit_count())

        level = [root]
        for _ in range(root.left - 1):
            grown: dict[tuple[int, tuple[int, ...]], Node] = {}
            for node in level:
                self.budget.check()
                for child in self.children(node, node.places[: min(3, len(node.places) - node.rings + 1)]):
                    grown.setdefault((child.live, child.stock), child)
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

    def _leaves_and_beams(self) -> Iterator[tuple[Node, bool]]:
        """Every leaf of the depth-first search, after any from the beam, which are marked True."""
        root = self.root()
        if root is None:
            return
        patient = max(root.left, len(root.places) - root.rings) <= SMALL_PACKING
        width = FIRST_BEAM
        widest = min(WIDEST_BEAM, self.most_nodes // 4) if root.left > DEEPEST_PLAIN_SEARCH else 0
        turn = WORK_BEFORE_BEAM
        for leaf in self.leaves(self.without_mirror_images(root)):
            if leaf is not None:
                yield leaf, False
                patient, widest = True, 0
            elif self.work > PATIENCE and not patient:
                raise Declined("the search meets too many dead ends")
            elif self.work > turn and width <= widest:
                before = self.work
                for node in self.beam(root, width):
                    yield node, True
                    patient = True
                turn, width = 2 * self.work - before, 3 * width

    def found(self) -> Iterator[int]:
        """Each solution once, as a bit set of placements."""
        from_beam: set[int] = set()
        for leaf, by_beam in self._leaves_and_beams():
            for solution in _completions(leaf):
                self.budget.check()
                for image in [solution] if by_beam else self._with_images(solution):
                    if image not in from_beam:
                        yield image
                if by_beam:
                    from_beam.add(solution)

    def solutions(self) -> Iterator[list[Placement]]:
        placements = self.space.placements
        return ([placements[number] for number in highest_first(solution)] for solution in self.found())

    def bounds(self) -> Iterator[int]:
        """Lower bounds, and last the count."""
        total = 0
        from_beam: set[int] = set()
        for leaf, by_beam in self._leaves_and_beams():
            if by_beam:
                from_beam.update(_completions(leaf))
            elif leaf.live & self.pivot:
                total += sum(len(self.twins[number]) for number in highest_first(leaf.live))
            else:
                pivot = (leaf.laid & self.pivot).bit_length() - 1
                twins = len(self.twins[pivot]) if self.pivot else 1
                total += twins * (leaf.live.bit_count() if leaf.left else 1)
            yield max(total, len(from_beam))
