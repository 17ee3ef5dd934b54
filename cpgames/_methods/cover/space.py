"""A cover as the search sees it: pieces with their options, as bit sets in Python integers."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from cpgames._base.errors import Declined

Place = TypeVar("Place", bound=Hashable)

# A relation takes a bit for each pair of options, and each node of the search looks at every place.
MOST_OPTIONS = 20_000
MOST_PLACES = 2_500


class Piece(NamedTuple, Generic[Place]):
    """Exactly `copies` of its options are chosen, or at most so many if it is not `needed`."""

    options: Sequence[tuple[Place, ...]]
    """Each is the places that it fills. No place is filled twice."""
    copies: int
    needed: bool = True


class Space(Generic[Place]):
    """Numbers the options, and says which go together. A subclass may add rules, and symmetries.

    The options of one piece are a run of bits with an unused guard bit above it. Adding `runs` to a set
    carries into the guard of every piece that has an option in it, so one addition tests them all.
    """

    def __init__(
        self,
        pieces: Sequence[Piece[Place]],
        along: Callable[[Place], Any],
        *,
        exact: Collection[Place] = (),
        shown: Sequence[tuple[Place, ...]] = (),
    ) -> None:
        """`along` sorts the places from one end of the board to the other. The `exact` places must be filled.

        An option of a piece that is not needed must fill one of those. The `shown` options are laid first.
        """
        if sum(len(piece.options) for piece in pieces) > MOST_OPTIONS:
            raise Declined("there are too many placements for the search")
        self.stock = tuple(piece.copies for piece in pieces)
        self.options: dict[int, tuple[Place, ...]] = {}
        self.kind: list[int] = []
        self.size: list[int] = []
        self.of_kind: list[int] = []
        self.guard: list[int] = []
        self.to_fill, even = 0, True
        for kind, (options, copies, needed) in enumerate(pieces):
            first, stop = len(self.kind), len(self.kind) + len(options)
            self.options.update(enumerate(options, first))
            self.kind += [kind] * (len(options) + 1)
            self.guard.append(needed << stop)
            self.of_kind.append((1 << stop) - (1 << first))
            sizes = (
                [sum(map(exact.__contains__, each)) for each in options] if exact else [*map(len, options)]
            )
            least = min(sizes, default=0)
            self.size += [*sizes, 0] if exact else [least] * (len(options) + 1)
            self.to_fill += copies * least
            even = even and needed and least == max(sizes, default=0)
        self.by_pieces = not exact or (even and self.to_fill == len(exact))
        """Whether any way to lay all the pieces is a solution."""
        self.to_fill = len(exact) or self.to_fill
        self.needed = [run for run, guard in zip(self.of_kind, self.guard, strict=True) if guard]
        self.to_lay = sum(piece.copies for piece in pieces if piece.needed)
        self.runs = sum(self.of_kind)
        self.others = [self.runs ^ run for run in self.of_kind]
        self.shown = range(len(self.kind), len(self.kind) + len(shown))
        self.options.update(zip(self.shown, shown, strict=True))

        on: dict[Place, int] = {}
        for number, places in self.options.items():
            bit = 1 << number
            for place in places:
                on[place] = on.get(place, 0) | bit
        self.on = on
        self.places = sorted([place for place in on if not exact or place in exact], key=along)
        if len(self.places) > MOST_PLACES:
            raise Declined("there are too many places for the search")
        self.everything = (1 << self.shown.stop) - 1
        self.beside = [0] * self.shown.stop
        """Filled by `relate` on first use, as a challenge with clues meets few of the options."""

    def relate(self, number: int) -> int:
        """Note and return the options that may be chosen `beside` this one."""
        overlapping = 0
        for place in self.options[number]:
            overlapping |= self.on[place]
        self.beside[number] = self.everything & ~overlapping
        return self.beside[number]

    def lay(self, history: Any, number: int) -> tuple[Any, int]:
        """For a rule over more than two options: what it keeps of those laid, and the options that it now bars.

        The `history` starts as an empty tuple. `relate` has seen the option.
        """
        return history, 0

    def symmetries(self) -> list[dict[int, int]]:
        """A group of maps of each piece's options onto themselves that keep solutions, the identity first."""
        return []
