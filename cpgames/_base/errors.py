"""The library's exceptions, and the wording that they share."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the field and the cause."""


class Unfit(InputError):
    """The input is well formed, but proven not to be what was asked for. The command line exits with 1."""


class UnknownKeyword(InputError, TypeError):
    """Bad input, and also the `TypeError` that Python raises for a keyword that a function lacks."""


class Timeout(Exception):
    """The time limit passed, `cancel` was set or an outside solver gave up, before the work was whole."""


class Declined(Exception):
    """A method does not suit this puzzle or question, so the next takes over. The message says why."""


class WrongAnswer(RuntimeError):
    """A solver's answer broke the rules: a fault in a model, an encoding or a method, never in the input."""


def nearest(word: object, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    import difflib

    folded = {name.casefold(): name for name in choices}
    near = difflib.get_close_matches(str(word).casefold(), folded, n=1, cutoff=likeness)
    return folded[near[0]] if near else None


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest choice, else all of them."""
    names = list(choices)
    if (near := nearest(word, names)) is not None:
        return f"did you mean {near!r}?"
    return "choose from " + ", ".join(names) if names else "there is none to choose from"


def missing_extra(feature: str, extra: str) -> InputError:
    """The error for a feature whose optional dependency is not installed."""
    return InputError(f"{feature} needs the '{extra}' extra: in a checkout, run pip install \".[{extra}]\"")
