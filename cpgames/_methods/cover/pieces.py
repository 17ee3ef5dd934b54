"""Telling a cover's pieces from its places, for the search."""

from collections.abc import Iterable
from itertools import count

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._methods.cover.items import Cover, Item, bit_set
from cpgames._methods.cover.order import Orders
from cpgames._methods.cover.space import MOST_OPTIONS, Piece, Space


def space_of(cover: Cover, budget: Budget) -> tuple[Space[int], dict[int, int]]:
    """The space, and the cover's option for each number in it that has one."""
    if cover.size > MOST_OPTIONS:
        raise Declined("there are too many placements for the search")
    size, cover = cover.size, _without_strays(cover)
    items, items_of = cover.items, cover.items_by_option()
    chosen = _pieces(cover, items_of, budget)
    exact = {number for number, item in enumerate(items) if item.low and number not in chosen}
    groups = [items[number] for number in chosen]
    if rest := set(range(cover.size)).difference(*(item.options for item in groups)):
        groups.append(Item(tuple(sorted(rest)), 0, len(rest)))
    pieces = [
        Piece(
            [tuple([each for each in items_of[option] if each not in chosen]) for option in options],
            high,
            low > 0,
        )
        for options, low, high in budget.watching(groups)
    ]
    orders = Orders(cover, budget)
    along = orders.places(next(filter(None, orders.improving())).items)
    space = Space(pieces, along.__getitem__, exact=exact)
    pairs = zip(space.options, (option for item in groups for option in item.options), strict=True)
    return space, {number: option for number, option in pairs if option < size}


def _without_strays(cover: Cover) -> Cover:
    """An option that meets no exact item gets one, which it shares with a new option: to leave it out."""
    strays = set(range(cover.size)).difference(*(item.options for item in cover.items if item.low))
    added = [Item(pair, 1, 1) for pair in zip(sorted(strays), count(cover.size))]
    return Cover(cover.size + len(added), [*cover.items, *added])


def _pieces(cover: Cover, items_of: list[list[int]], budget: Budget) -> dict[int, None]:
    """Items that share no option and hold as many as can be found. Each that takes several must be one."""
    items = cover.items
    sets = [bit_set(item.options) for item in budget.watching(items)]

    def apart(numbers: Iterable[int]) -> dict[int, None]:
        found, held = dict[int, None](), 0
        for number in budget.watching(numbers):
            if not sets[number] & held:
                found[number], held = None, held | sets[number]
        return found

    several = [number for number, item in enumerate(items) if item.high > 1]
    if len(apart(several)) < len(several) or any(0 < item.low < item.high for item in items):
        raise Declined(
            "the search takes only counts above 1 that are exact or upper bounds, and share no option"
        )
    exact = [number for number, item in enumerate(items) if item.low]
    exact.sort(key=lambda number: -len(items[number].options))
    firsts = [[number] for number in min(items_of, key=len, default=[]) if items[number].low]
    return max(
        (apart([*several, *first, *exact]) for first in firsts or [[]]),
        key=lambda found: sum(len(items[number].options) for number in found),
    )
