"""The values that an integer may take, as sorted spans with gaps between them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

Domain = tuple[tuple[int, int], ...]
"""Each span is its lowest and its highest value."""


def domain_of(spans: Iterable[tuple[int, int]]) -> Domain:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(span for span in spans if span[0] <= span[1]):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def domain_with(values: Iterable[int]) -> Domain:
    return domain_of((value, value) for value in values)


def size_of(domain: Domain) -> int:
    return domain[0][1] - domain[0][0] + 1 if len(domain) == 1 else sum(b - a + 1 for a, b in domain)


def values_in(domain: Domain) -> Iterator[int]:
    for low, high in domain:
        yield from range(low, high + 1)


def contains(domain: Domain, value: int) -> bool:
    place = bisect_right(domain, value, key=lambda span: span[0])
    return place > 0 and value <= domain[place - 1][1]


def clipped(domain: Domain, low: int, high: int) -> Domain:
    return tuple((max(a, low), min(b, high)) for a, b in domain if a <= high and low <= b and low <= high)


def without(domain: Domain, value: int) -> Domain:
    return (
        clipped(domain, domain[0][0], value - 1) + clipped(domain, value + 1, domain[-1][1]) if domain else ()
    )


def range_of_sum(terms: Iterable[tuple[int, Domain]]) -> tuple[int, int]:
    """The least and the most that weighted integers add up to."""
    least = most = 0
    for weight, domain in terms:
        a, b = weight * domain[0][0], weight * domain[-1][1]
        least, most = (least + a, most + b) if a < b else (least + b, most + a)
    return least, most
