"""A cover as plain data: options, and items that each take so many of them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

_MOST_HOLES = 1 / 3  # of the items that may stay empty; a looser bound prunes too little


class Item(NamedTuple):
    """From `low` to `high` of these options are chosen, where `high` is at least 1."""

    options: tuple[int, ...]
    low: int
    high: int


class Cover(NamedTuple):
    """The options are numbered from 0, and each lies in an item."""

    size: int
    items: list[Item]

    def items_by_option(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in range(self.size)]
        for number, item in enumerate(self.items):
            for option in item.options:
                found[option].append(number)
        return found


def bit_set(numbers: Iterable[int]) -> int:
    """Of distinct numbers."""
    return sum(1 << number for number in numbers)


def highest_first(bits: int) -> Iterator[int]:
    """The numbers in a bit set, from the highest down."""
    while bits:
        number = bits.bit_length() - 1
        bits ^= 1 << number
        yield number


def with_holes(cover: Cover) -> Cover:
    """A cover with as many solutions, which says so if few of the at-most-one items can stay empty.

    Each of those gets a new option, its hole, and a new item bounds the holes.
    """
    loose = [item for item in cover.items if (item.low, item.high) == (0, 1)]
    needed = [item for item in cover.items if item.low == item.high]
    fills, meets = (Counter(chain.from_iterable(item.options for item in items)) for items in (loose, needed))
    # An option shares out the loose items that it fills among the needed ones that it meets.
    filled = sum(
        item.low * min((fills[option] / meets[option] for option in item.options), default=0)
        for item in needed
    )
    holes = len(loose) - math.ceil(filled - 1e-6)
    if not loose or holes > _MOST_HOLES * len(loose):
        return cover
    others = [item for item in cover.items if (item.low, item.high) != (0, 1)]
    if holes <= 0:
        return Cover(cover.size, [*others, *(item._replace(low=1) for item in loose)])
    new = range(cover.size, cover.size + len(loose))
    padded = [Item((*item.options, hole), 1, 1) for item, hole in zip(loose, new, strict=True)]
    return Cover(new.stop, [*others, *padded, Item(tuple(new), 0, holes)])
