"""The text around the boards of a Sokoban collection: titles, notes and saved games."""

import re
from itertools import groupby

_TITLE = re.compile(r"title\s*:\s*(.+)", re.IGNORECASE)
_NOTE = re.compile(r"[^\W\d][^\d:]*:(\s|//|$)")
_USUAL_NOTE = re.compile(
    r"(title|author|comment|comment.end|copyright|licen[cs]e|collection|date[a-z ]*+|e-?mail|website|homepage"
    r"|url|difficulty|rating|notes?|description|moves|pushes|solver|time|(best )?solution[^:]*+)\s*:",
    re.IGNORECASE,
)
_MOVES = re.compile(r"(?=.*[lurdLURD])[lurdLURD0-9()\[\]{}*\s]+")
_SOLUTION = re.compile(r"(?:(?:best )?solution[^:]*+|moves|lurd)\s*:(.*)", re.IGNORECASE)


class Gap:
    """The text before, between or after boards."""

    def __init__(self, lines: list[str], *, follows_board: bool, precedes_board: bool) -> None:
        lines = [line.strip() for line in lines if not line.lstrip().startswith("::")]
        lines = [
            line if re.search(r"[^\s;=~*#_.+-]", line) else "" for line in lines
        ]  # rules across the page
        self.paragraphs = [list(group) for filled, group in groupby(lines, bool) if filled]
        self.follows_board = follows_board
        self.touches_above = follows_board and bool(lines and lines[0])
        self.touches_below = precedes_board and bool(lines and lines[-1])
        self.last = self.paragraphs[-1] if self.paragraphs and precedes_board else []
        self.last_hangs = self.touches_above and len(self.paragraphs) == 1
        """Whether the last paragraph stands straight under the board above."""

    def title_notes(self, titles_lead: bool) -> tuple[str | None, str | None]:
        """The `Title:` for the board above, and the one for the board below."""
        earlier = _title_notes([line for each in self.paragraphs if each is not self.last for line in each])
        last = _title_notes(self.last)
        if self.touches_below and not self.last_hangs:
            leads = True
        elif self.last_hangs and not self.touches_below:
            leads = False
        else:
            leads = titles_lead or (self.follows_board and len(earlier + last) > 1)
        below = last.pop() if last and leads and not _has_moves(self.last) else None
        return next(iter(earlier + last), None), below

    def title_line(self) -> str | None:
        """The title that this text gives to the board below."""
        if not self.last:
            return None
        alone = len(self.last) == 1
        if self.last_hangs and not alone:  # notes on the board above, unless comments lead into the next
            return _comment_title(self.last) if self.touches_below else None
        first, *rest = self.last
        if alone and not self.last_hangs and not _USUAL_NOTE.match(_bare(first)):
            is_game = self.follows_board and not self.touches_below and _has_moves(self.last)
            return None if is_game else _bare(first)
        if title := _comment_title(self.last):
            return title
        is_subtitle = all(_is_note(line) or line[0] == line[-1] == "'" for line in rest)
        return first if is_subtitle and not _is_note(first) and not _has_moves(self.last) else None

    def comment_under_board(self) -> str | None:
        is_apart = self.touches_above and not (self.last_hangs and self.touches_below)
        return _comment_title(self.paragraphs[0]) if is_apart else None

    def saved_games(self) -> list[str]:
        games: list[str] = []
        for paragraph in self.paragraphs:
            continues = False
            for line in map(_bare, paragraph):
                note = _SOLUTION.fullmatch(line)
                moves = note[1] if note else line
                is_game = _MOVES.fullmatch(moves) is not None
                if is_game:
                    games.append(games.pop() + moves if continues and not note else moves)
                continues = is_game
        return [game for game in games if not game[-1].isdigit()]


def titles(gaps: list[Gap]) -> list[str | None]:
    """For each board between two gaps: its `Title:` note, else its title line, else the comment under it."""
    # A `Title:` midway between two boards is a note on the upper one, unless the file opens with one for its
    # first board and has none after its last.
    titles_lead = bool(_title_notes(gaps[0].last)) and gaps[-1].title_notes(False)[0] is None
    notes = [gap.title_notes(titles_lead) for gap in gaps]
    lines = [gap.title_line() for gap in gaps]
    under = [gap.comment_under_board() for gap in gaps]
    shared = [
        line is not None and gap.last_hangs and line == comment
        for gap, line, comment in zip(gaps, lines, under, strict=True)
    ]
    # So too a lone comment straight under a board names the next, unless the file's ends show otherwise.
    comments_follow = any(shared) and (lines[0] is None or under[-1] is not None)
    found = []
    for above in range(len(gaps) - 1):
        below = above + 1
        line = None if comments_follow and shared[above] else lines[above]
        comment = None if shared[below] and not comments_follow else under[below]
        if above == 0 and comments_follow and comment and not gaps[0].touches_below:
            line = None  # the collection's own heading
        found.append(notes[below][0] or notes[above][1] or line or comment)
    return found


def _bare(line: str) -> str:
    return line.lstrip(";").strip()


def _is_note(line: str) -> bool:
    return bool(_NOTE.match(_bare(line)) or _USUAL_NOTE.match(_bare(line)))


def _has_moves(lines: list[str]) -> bool:
    return any(_MOVES.fullmatch(line) and not line[-1].isdigit() for line in lines)


def _title_notes(lines: list[str]) -> list[str]:
    return [found[1] for line in lines if (found := _TITLE.fullmatch(_bare(line)))]


def _comment_title(lines: list[str]) -> str | None:
    """Of the `;` comments that are no notes, the one that is a number, or else the first."""
    comments = [_bare(line) for line in lines if line.startswith(";") and not _is_note(line)]
    return next((each for each in reversed(comments) if each.isdecimal()), comments[0] if comments else None)
