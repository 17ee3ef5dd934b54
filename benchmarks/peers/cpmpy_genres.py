"""Twelve genres in CPMpy on CP-SAT, each after its plain CP-SAT baseline and with that one's solver settings.

CPMpy's `Circuit` makes an arc for every pair of nodes, so circuits are a `DirectConstraint` over the links alone.
"""

from importlib import import_module

import cpmpy as cp
from _cpmpy_queries import Session
from _genre_records import BASELINES, grids, parsed

around, cells, edges = grids.around, grids.cells, grids.edges


def unique(document, time_limit):
    session = Session("ortools", time_limit)
    genre, puzzle = parsed(document["name"])
    if genre in import_module("baselines.genres").LINEARIZATION_OFF:
        session.options["linearization_level"] = 0
    answer = GENRES[genre](session.solver.add, *puzzle).values()
    if not (found := session.solve()):
        return None if found is None else "none"
    session.solver += cp.any([variable != variable.value() for variable in answer])
    return {None: None, True: "multiple", False: "unique"}[session.solve()]


def _circuit(add, edge, more_arcs):
    arcs = list(more_arcs)
    for (p, q), on in edge.items():
        there, back = cp.boolvar(), cp.boolvar()
        add(there + back == on)
        arcs += [(p, q, there), (q, p, back)]
    index = {p: i for i, p in enumerate(sorted({p for e in edge for p in e}))}
    add(cp.DirectConstraint("AddCircuit", ([(index[p], index[q], on) for p, q, on in arcs],)))


def _loop(add, h, w):
    edge, skip = {e: cp.boolvar() for e in edges(h, w)}, {p: cp.boolvar() for p in cells(h, w)}
    _circuit(add, edge, [(p, p, off) for p, off in skip.items()])
    return edge, skip


def _connected(add, active, links):
    """Each active node but the first has a parent of lower rank."""
    rank, parents = {p: cp.intvar(0, len(active)) for p in active}, {p: [] for p in active}
    for (p, q), on in links.items():
        for child, parent in ((p, q), (q, p)):
            parents[child].append(chosen := cp.boolvar())
            add(
                [
                    chosen.implies(each)
                    for each in (active[child], active[parent], on, rank[parent] < rank[child])
                ]
            )
    seen = cp.BoolVal(False)
    for p, on in active.items():
        add(cp.any([~on, ~seen, *parents[p]]))
        before, seen = seen, cp.boolvar()
        add(seen == (before | on))


def _apart_with_the_rest_connected(add, h, w):
    black = {p: cp.boolvar() for p in cells(h, w)}
    add([~black[p] | ~black[q] for p, q in edges(h, w)])
    _connected(add, {p: ~shaded for p, shaded in black.items()}, dict.fromkeys(edges(h, w), True))
    return black


def slitherlink(add, h, w, clues):
    edge, _ = _loop(add, h + 1, w + 1)
    add([cp.sum([edge[e] for e in BASELINES["slitherlink"].sides(*p)]) == n for p, n in clues.items()])
    return edge


def masyu(add, h, w, pearls):
    edge, skip = _loop(add, h, w)
    for p, colour in pearls.items():
        north, south, west, east = BASELINES["masyu"].arms(edge, *p)
        add(~skip[p])
        for (a, a2), (b, b2) in ((north, south), (west, east)):
            add([a == b, a + a2 + b2 <= 2] if colour == "w" else [a + b == 1, a <= a2, b <= b2])
    return edge


def hitori(add, h, w, number):
    black = _apart_with_the_rest_connected(add, h, w)
    add([cp.sum([~black[p] for p in group]) <= 1 for group in BASELINES["hitori"].repeats(number).values()])
    return black


def heyawake(add, h, w, counts, spans):
    black = _apart_with_the_rest_connected(add, h, w)
    add([cp.sum([black[p] for p in room]) == n for room, n in counts])
    add([cp.any([black[p] for p in span]) for span in spans])
    return black


def hashi(add, islands, links, at, crossings):
    bridges = {e: cp.intvar(0, 2) for e in links}
    used = {e: bridges[e] > 0 for e in links}
    add([cp.sum([bridges[e] for e in at[p]]) == n for p, n in islands.items()])
    add([~used[a] | ~used[b] for a, b in crossings])
    _connected(add, dict.fromkeys(islands, cp.BoolVal(True)), used)
    return bridges


def shikaku(add, *puzzle):
    used = {box: cp.boolvar() for box in BASELINES["shikaku"].rectangles(*puzzle)}
    add([cp.sum(options) == 1 for options in BASELINES["shikaku"].covers(puzzle, used)])
    return used


def nonogram(add, h, w, lines):
    black = {p: cp.boolvar() for p in cells(h, w)}
    for line, runs in lines:
        start, moves, accepting = BASELINES["nonogram"].automaton(runs)
        add(cp.Regular([black[p] for p in line], moves, start, accepting))
    return black


def nurikabe(add, h, w, clues):
    sea = {p: cp.boolvar() for p in cells(h, w)}
    _connected(add, sea, dict.fromkeys(edges(h, w), True))
    add([cp.any([~sea[r + y, c + x] for y, x in cells(2, 2)]) for r, c in cells(h - 1, w - 1)])
    owners, depth = {p: [] for p in sea}, {p: cp.intvar(0, max(clues.values())) for p in sea}
    for k, area in BASELINES["nurikabe"].reach(h, w, clues).items():
        mine = {p: cp.boolvar() for p in area}
        add([mine[k], cp.sum(list(mine.values())) == clues[k]])
        for p in area:
            owners[p].append(mine[p])
            add([cp.any([~mine[p], sea[q], mine.get(q, False)]) for q in around(p, h, w)])
    for p, options in owners.items():
        add(cp.sum([sea[p], *options]) == 1)
        if p not in clues:
            parents = {q: cp.boolvar() for q in around(p, h, w)}
            add(cp.any([sea[p], *parents.values()]))
            add([chosen.implies(~sea[q] & (depth[q] < depth[p])) for q, chosen in parents.items()])
    return sea


def numberlink(add, h, w, pairs, jumps):
    edge = {e: cp.boolvar() for e in edges(h, w)}
    colour = {p: cp.intvar(0, len(pairs) - 1) for p in cells(h, w)}
    _circuit(add, edge, [(p, q, True) for p, q in jumps])
    add([on.implies(colour[p] == colour[q]) for (p, q), on in edge.items()])
    add([colour[p] == n for n, pair in enumerate(pairs) for p in pair])
    return edge


def fillomino(add, h, w, clues):
    top = max(9, *clues.values())
    size = {p: cp.intvar(clues.get(p, 1), clues.get(p, top)) for p in cells(h, w)}
    flow = {(p, q): cp.intvar(0, top - 1) for p in size for q in around(p, h, w)}
    label = {(r, c): cp.intvar(max(0, (r - top + 1) * w), r * w + c) for r, c in size}
    for p, q in edges(h, w):
        same = size[p] == size[q]
        add([same.implies(label[p] == label[q]), same | (flow[p, q] + flow[q, p] == 0)])
    for p in size:
        below, is_root = cp.intvar(1, top), label[p] == p[0] * w + p[1]
        parents = {q: cp.boolvar() for q in around(p, h, w)}
        add(below == 1 + cp.sum([flow[q, p] for q in parents]))
        add([is_root.implies(below == size[p]), cp.sum([is_root, *parents.values()]) == 1])
        for q, chosen in parents.items():
            add([chosen.implies(flow[p, q] == below), (~chosen).implies(flow[p, q] == 0)])
    return size


def kakuro(add, h, w, white, runs):
    digit = {p: cp.intvar(1, 9) for p in white}
    for run, total in runs:
        add([cp.AllDifferent([digit[p] for p in run]), cp.sum([digit[p] for p in run]) == total])
    return digit


def skyscrapers(add, n, lines, views, givens):
    height = {p: cp.intvar(givens.get(p, 1), givens.get(p, n)) for p in cells(n, n)}
    add([cp.AllDifferent([height[p] for p in line]) for line in lines])
    for line, count in views:
        row = [height[p] for p in line]
        add(1 + cp.sum([row[i] > cp.max(row[:i]) for i in range(1, n)]) == count)
    return height


GENRES = {genre: globals()[genre] for genre in BASELINES}
