"""Numbers as literals in binary, lowest digit first."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from cpgames._encodings.integers.writer import Guard, Writer
from cpgames._model.constraints import FALSE, TRUE


def at_most(digits: Sequence[int], bound: int) -> Iterator[Guard]:
    """Clauses with no helper: where the bound has a 0, a 1 needs a higher place that is below the bound's."""
    if bound < 0:
        yield ()
    elif bound >> len(digits) == 0:
        higher: Guard = ()
        for place in reversed(range(len(digits))):
            if bound >> place & 1:
                higher += (-digits[place],)
            else:
                yield -digits[place], *higher


def at_least(digits: Sequence[int], bound: int) -> Iterator[Guard]:
    return at_most([-digit for digit in digits], (1 << len(digits)) - 1 - bound)


def spelt(digits: Sequence[int], number: int) -> list[int]:
    """The literals that are true when the digits are this number, which must fit."""
    return [digit if number >> place & 1 else -digit for place, digit in enumerate(digits)]


def added(out: Writer, terms: Iterable[tuple[int, int]]) -> tuple[int, list[int]]:
    """A sum of weighted literals as a constant and digits, by full adders."""
    constant, columns = 0, defaultdict[int, deque[int]](deque)
    for weight, literal in terms:
        if abs(literal) == TRUE:
            constant += weight * (literal == TRUE)
            continue
        if weight < 0:  # w * x is w + -w * ~x
            constant, weight, literal = constant + weight, -weight, -literal
        for place in range(weight.bit_length()):
            if weight >> place & 1:
                columns[place].append(literal)
    digits: list[int] = []
    while columns:
        column = columns.pop(len(digits), None) or deque([FALSE])
        while len(column) > 1:
            a, b, c = column.popleft(), column.popleft(), column.popleft() if column else FALSE
            total, carry = _full_adder(out, a, b, c)
            column.append(total)
            columns[len(digits) + 1].append(carry)
        digits.append(column[0])
    return constant, digits


def _full_adder(out: Writer, a: int, b: int, c: int) -> tuple[int, int]:
    total, carry = out.new(), out.new()
    for sign in (1, -1):
        x, y, z, odd, two = sign * a, sign * b, sign * c, sign * total, sign * carry
        out.define(-x, -y, -z, odd)
        for one, second, third in ((x, y, z), (y, z, x), (z, x, y)):
            out.define(-one, second, third, odd)
            out.define(-second, -third, two)
            out.define(-two, -odd, one)  # redundant: both outputs need all three inputs
    return total, carry
