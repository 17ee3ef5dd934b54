"""The lines by which other tools change what a CNF file's count means. Each is refused by name."""

import re

from cpgames._base.errors import InputError

_ONE = r"(?:\+?1(?:\.0*)?(?:e[+-]?0+)?|1/1|2(?:\*\*|\^)0)"
_NUMBER = r"[-+(]?\.?[0-9]"
_WEIGHTS = "asks for a weighted count"

# Matched at the start of a line in lower case with single spaces. The first group is the directive's name.
_REFUSED = {
    r"(c ?t (?:p?wp?mc|p?amc)[\w-]*)(?: |$)": _WEIGHTS,
    r"(c ?p weights?)\b": _WEIGHTS,
    rf"(c ?weights?|c w|w):? {_NUMBER}": _WEIGHTS,
    rf"c.*?(must mul?tiply by):? ?{_NUMBER}": "gives a multiplier for the count",
    r"(c max)(?: [0-9]+)* 0$": "asks for the largest count over some variables",
    r"(vp|cr)(?: [0-9]+)* 0$": "is a projection that must be spelt 'c p show'",
    r"(x) ?-?[0-9]": "starts an XOR clause",
    r"([aer]) [0-9]": "starts a quantifier",
    r"(c p (?!show |optshow |cnf )[a-z][\w-]*)(?: -?[0-9][^ ]*)* 0$": "is unknown, and may change the count",
}
_NEUTRAL = re.compile(rf"c weights(?: {_ONE})+$|c.*?must mul?tiply by:? ?{_ONE}(?: 0)?$")
_UNIT_WEIGHT = re.compile(rf"c p weight (-?[0-9]{{1,18}}) {_ONE}(?: 0)?$")


def refuse_directives(text: str) -> None:
    unit_weights: dict[int, int] = {}
    for line, typed in enumerate(text.split("\n"), 1):
        if not typed.lstrip()[:1].isalpha():
            continue
        words = typed.split()
        spelt = " ".join(words).lower()
        if unit := _UNIT_WEIGHT.match(spelt):
            unit_weights[int(unit[1])] = line
        elif not _NEUTRAL.match(spelt):
            for pattern, meaning in _REFUSED.items():
                if found := re.match(pattern, spelt):
                    raise _refusal(line, " ".join(words)[found.start(1) : found.end(1)], meaning)
    for literal, line in unit_weights.items():
        if -literal not in unit_weights:  # its weight is then 1 - 1
            raise _refusal(line, "c p weight", _WEIGHTS)


def _refusal(line: int, name: str, meaning: str) -> InputError:
    return InputError(
        f"line {line}: {name[:40]!r} {meaning}; only plain clauses and plain or projected counts can be read"
    )
