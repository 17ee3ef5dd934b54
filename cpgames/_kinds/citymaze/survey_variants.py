"""A search over variants of a City Maze board, for those that offer the most unique challenges.

It climbs: each variant is one random change to one of the best boards so far, and is counted in full.
"""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cpgames._base.budget import Budget
from cpgames._base.errors import Declined
from cpgames._interface.documents import to_json
from cpgames._interface.survey import Plot, Row, Survey
from cpgames._kinds.citymaze.census import TOTALS, Census
from cpgames._kinds.citymaze.city import Streets, read_pieces
from cpgames._kinds.citymaze.document import (
    STANDARD_BOARD,
    STANDARD_PIECES,
    Board,
    CityMazeDocument,
    Curve,
    Sides,
)
from cpgames._kinds.citymaze.search_network import Network
from cpgames._kinds.shared.geometry import spell

_JOINS = (("ES",), ("SW",), ("NW",), ("NE",), ("NW", "ES"), ("NE", "SW"))
# Like the game's own: one or two turns, and a head that points straight on.
_FACES = ("RF", "LF", "RRF", "LLF", "LRF", "RLF", "FRF", "FLF", "RFF", "LFF")
_PARENTS = 3
_TRIES_FOR_A_NEW_ONE = 1_000


class _Variant(NamedTuple):
    board: Board
    pieces: tuple[str | Sides, ...]

    def in_order(self) -> "_Variant":
        curves = tuple(sorted(self.board.curves, key=lambda curve: curve.at))
        return _Variant(replace(self.board, curves=curves), tuple(sorted(self.pieces, key=_spelt)))


def _spelt(piece: str | Sides) -> str:
    return piece if isinstance(piece, str) else f"{piece.red or '-'}/{piece.blue or '-'}"


def _changed(variant: _Variant, rng: random.Random) -> _Variant:
    board, curves, pieces = variant.board, list(variant.board.curves), list(variant.pieces)
    change = rng.choice(["move", "move", "turn", "piece", "piece"])
    if change == "piece" and pieces:
        pieces[rng.randrange(len(pieces))] = rng.choice([*_FACES, *pieces])
    elif not curves:
        curves.append(Curve(rng.choice(sorted(Streets(board).crossroads)), rng.choice(_JOINS)))
    else:
        curve = curves.pop(rng.randrange(len(curves)))
        if change == "move":
            curves.append(replace(curve, at=rng.choice(sorted(Streets(board).crossroads))))
        else:
            curves.append(replace(curve, joins=rng.choice(_JOINS)))
    return _Variant(replace(board, curves=tuple(curves)), tuple(pieces)).in_order()


def _totals(variant: _Variant, families: Sequence[str], budget: Budget) -> Row:
    census = Census(Network(Streets(variant.board), read_pieces(variant.pieces)), budget)
    totals = Counter(dict.fromkeys(TOTALS, 0))
    for family in families:
        for batch in census.batches(family):
            totals.update(batch.totals())
    return dict(totals)


def _row(number: int, variant: _Variant, totals: Row) -> Row:
    return {
        "variant": number,
        **totals,
        "curves": ", ".join(f"{spell(curve.at)} {'+'.join(curve.joins)}" for curve in variant.board.curves),
        "pieces": " ".join(map(_spelt, variant.pieces)),
        "fields": {"board": to_json(variant.board), "pieces": to_json(variant.pieces)},
    }


def rank_variants(
    document: CityMazeDocument, own: Row, families: Sequence[str], variants: int, survey: Survey
) -> None:
    """`own` has the totals of the document's board, which is variant 0."""
    sheet = survey.sheet(
        "variants",
        "Variants of this board (variant 0), by unique set-ups",
        "census",
        ("variant", "unique", "solvable", "curves", "pieces"),
        Plot("Variants, best first", "variant", ("unique",)),
    )
    pieces = STANDARD_PIECES if document.pieces is None else document.pieces
    tried = [_Variant(document.board or STANDARD_BOARD, pieces).in_order()]
    sheet.rows.append(_row(0, tried[0], own))
    rng = survey.random("variants")
    for number in range(1, variants + 1):
        survey.budget.report(f"variant {number} of {variants}; the best has {sheet.rows[0]['unique']:,}")
        parents = [tried[row["variant"]] for row in sheet.rows[:_PARENTS]]
        changes = (_changed(rng.choice(parents), rng) for _ in range(_TRIES_FOR_A_NEW_ONE))
        variant = next((each for each in changes if each not in tried), None)
        if variant is None:
            survey.notes.append("Every change to the best variants has been tried.")
            break
        tried.append(variant)
        try:
            row = _row(number, variant, _totals(variant, families, survey.budget))
        except Declined as reason:
            survey.notes.append(f"Variant {number} was passed over: {reason}.")
            continue
        sheet.rows = sorted([*sheet.rows, row], key=lambda row: -row["unique"])
    sheet.complete = True
