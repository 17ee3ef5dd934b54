"""Telling the boards in a Sokoban collection from the text around them."""

import re
from itertools import groupby
from typing import NamedTuple

from cpgames._kinds.sokoban.notation import expanded

_PLAIN = re.compile(r"[#@+$*. _-]+")
_CODED = re.compile(r"[#@+$*. _pPbB0-9()|-]+")
_WALLED = re.compile(r"[ _0-9(|-]*[#*B](.*[#*B])?[ _)|-]*")
_BEGINS_AS_ROW = re.compile(r"[ _-]*#+[@+$*. _-]+#")
_PLAYER = re.compile("[@+pP]")
_WORD = re.compile(r"[^\W\d_]{3}")
_COMMENT_MARK = re.compile(r"\s*comment([-_ ]?end)?\s*(:|$)", re.IGNORECASE)
_STANDARD_SIGNS = str.maketrans("pPbB", "@+$*")


class Run(NamedTuple):
    """Lines that are all rows, or all text."""

    is_board: bool
    lines: list[tuple[int, str]]
    """Each line after its number."""


def has_board(text: str) -> bool:
    candidate = rf"^(?=.*[@+$pPb]){_CODED.pattern}+(?=[\t\r]*$)"
    return any(_is_row(line[0]) for line in re.finditer(candidate, text.replace("\xa0", " "), re.MULTILINE))


def runs_of(text: str) -> list[Run]:
    """Text and boards in turn, beginning and ending with text, which may have no lines."""
    lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff").replace("\xa0", " "))
    lines = _with_comment_blocks_marked(lines)
    is_row = [_is_row(line) for line in lines]
    for step, places in ((-1, range(1, len(lines))), (1, range(len(lines) - 2, -1, -1))):
        for place in places:
            if not is_row[place] and is_row[place + step]:
                is_row[place] = _continues(lines[place], lines[place + step])
    grouped = groupby(enumerate(lines, 1), lambda each: is_row[each[0] - 1])
    runs = [Run(False, [])]
    for run in _rejoined([Run(rows, list(group)) for rows, group in grouped]):
        if run.is_board and not _is_decoration(run):
            runs += [run, Run(False, [])]
        else:
            runs[-1].lines.extend((number, "" if run.is_board else line) for number, line in run.lines)
    return runs


def rows_of(line: str, number: int) -> list[str]:
    """The rows on one line, in the standard signs. A stray sign is kept, for the document to refuse."""
    if _CODED.fullmatch(line.rstrip()) and not _PLAIN.fullmatch(line):
        line = expanded(line.rstrip(), "rooms", f"line {number}").removesuffix("|")
        return [_trimmed(row) for row in line.translate(_STANDARD_SIGNS).split("|")]
    return [_trimmed(line.translate(_STANDARD_SIGNS))]


def _trimmed(row: str) -> str:
    """Spaces after a row's last wall are an editor's, not floor."""
    return row.rstrip() if row.rstrip().endswith("#") or _WALLED.fullmatch(row) else row


def _with_comment_blocks_marked(lines: list[str]) -> list[str]:
    """Whatever stands between `Comment:` and `Comment-End:` becomes a `::` comment."""
    marked, opening = list(lines), None
    for place, line in enumerate(lines):
        if mark := _COMMENT_MARK.match(line):
            if mark[1] and opening is not None:
                marked[opening : place + 1] = ["Comment:", *["::"] * (place - opening)]
            opening = None if mark[1] else place
    return marked


def _is_row(line: str) -> bool:
    """A row with a stray sign counts too, so that it is refused rather than dropped."""
    signs = line.strip()
    if _PLAIN.fullmatch(signs):
        return re.search("[#@+$*]", signs) is not None
    if _CODED.fullmatch(signs):
        if _WALLED.fullmatch(signs):
            return re.search("[#*]|B[ _-]*B[ _-]*B", signs) is not None  # "B" or "3B" may be a title
        if _PLAYER.search(signs) and re.search("[$b]", signs) and re.search("[#.]", signs):
            return True
        if signs.count("#") > 1 and not signs[-1].isdigit():
            return True
    if re.match(r";|::|[^\W\d_][\w /-]*:", signs) or not re.search("[#@$]", signs):
        return False
    if (signs[0] == signs[-1] == "#") or _BEGINS_AS_ROW.match(signs):
        return True
    return 2 * sum(sign in "#@+$*._-" for sign in signs) > len(signs.replace(" ", ""))


def _continues(line: str, row: str) -> bool:
    """Whether a line that could be text, such as `---` or `3B`, is needed by the row next to it."""
    is_wall = re.fullmatch(r"[ _-]*[0-9]*#+[ _|-]*", row)
    return not is_wall and _could_be_row(line)


def _could_be_row(line: str) -> bool:
    signs = line.strip()
    if _CODED.fullmatch(signs):
        return not re.fullmatch(r"[#(]? ?[0-9]+([.-][0-9]+)*[.)]?", signs)  # a level's number
    return signs.startswith("#") and not _WORD.search(signs)


def _rejoined(runs: list[Run]) -> list[Run]:
    """Text with no blank line is inside one board, unless the rows on each side have a player."""
    joined: list[Run] = []
    has_player = False  # in the latest board
    for place, run in enumerate(runs):
        brings_player = run.is_board and any(_PLAYER.search(line) for _, line in run.lines)
        is_second = has_player and brings_player
        if run.is_board and place > 1 and not is_second and _is_cut(*runs[place - 2 : place + 1]):
            between = joined.pop().lines
            joined[-1].lines.extend([*(each for each in between if not _is_comment(each[1])), *run.lines])
            has_player |= brings_player
        else:
            joined.append(Run(run.is_board, list(run.lines)))
            has_player = brings_player if run.is_board else has_player
    return joined


def _is_cut(above: Run, between: Run, below: Run) -> bool:
    lines = [line.strip() for _, line in between.lines]
    if not all(lines):
        return False
    if _is_decoration(below) or _is_decoration(above):
        return all(line.startswith("::") or _could_be_row(line) for line in lines)
    return len(lines) == 1 or all(_is_comment(line) or _could_be_row(line) for line in lines)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith((";", "::"))


def _is_decoration(run: Run) -> bool:
    """A rule across the page, or a frame round some words."""
    lines = [line.strip() for _, line in run.lines]
    signs = "".join(line for line in lines if _CODED.fullmatch(line) or not _WORD.search(line))
    if "#" not in signs:
        return not re.search("[@$pb]", signs) and signs.count("+") != 1
    has_pieces = re.search("[+*.pPbB|]", signs) or re.search("[@$]", "".join(lines))
    has_words = len(signs) < sum(map(len, lines))
    return not has_pieces and (has_words or len(lines) == 1)
