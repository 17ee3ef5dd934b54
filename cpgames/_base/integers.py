"""Python's integers as sets of bits, and as digits."""

from collections.abc import Iterable, Iterator
from decimal import Decimal


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bits_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def digits(number: int) -> str:
    return str(Decimal(number))  # `str` refuses an integer of over 4,300 digits
