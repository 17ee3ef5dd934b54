"""The run lengths of the SOK format, for rows and moves alike: `2(3#-)` is `###-###-`."""

import re

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit

_PART = re.compile(r"([0-9]*)([^0-9]|\Z)([^0-9()]*)")


def expanded(text: str, limit_name: str, field: str) -> str:
    """The limit is tested before each run is built, so a short text cannot fill the memory."""
    groups: list[tuple[int, list[str]]] = [(1, [])]
    size = 0
    for part in _PART.finditer(text):
        digits, sign, plain = part.groups()
        if digits and sign in ("", ")"):
            raise InputError(f"{field}: the run length {digits[:20]} has nothing to repeat")
        times = int(digits.lstrip("0")[:18] or 0) if digits else 1
        if times == 0:
            raise InputError(f"{field}: a run length must be at least 1")
        if sign == "(":
            groups.append((times, []))
            check_limit("nesting", len(groups) - 1, field)
            sign = ""
        elif sign == ")":
            if len(groups) == 1:
                raise InputError(f"{field}: a ')' has no '('")
            times, parts = groups.pop()
            sign = "".join(parts)
            size -= len(sign)
        size += times * len(sign) + len(plain)
        if times > 1 and size > len(text):
            check_limit(limit_name, size, field)
        groups[-1][1].append(sign * times + plain)
    if len(groups) > 1:
        raise InputError(f"{field}: a '(' is never closed")
    return "".join(groups[0][1])
