"""Twelve genres as a new user would write them, with only the API of cpgames 0.1.0.

Each mirrors its plain CP-SAT baseline: it takes the same parsed puzzle, uses the same helpers for geometry, and
has the same answer variables.
"""

from genre_records import BASELINES, grids

import cpgames

around, cells, edges = grids.around, grids.cells, grids.edges


def build(genre, puzzle):
    """The model, and its answer variables by the baseline's keys."""
    model = cpgames.Model()
    answer = GENRES[genre](model, *puzzle)
    model.answer(answer)
    return model, answer


def slitherlink(model, h, w, clues):
    edge = {e: model.bool() for e in edges(h + 1, w + 1)}
    model.loop(edge)
    for p, n in clues.items():
        model.exactly(n, [edge[e] for e in BASELINES["slitherlink"].sides(*p)])
    return edge


def masyu(model, h, w, pearls):
    edge = {e: model.bool() for e in edges(h, w)}
    model.loop(edge)
    for p, colour in pearls.items():
        north, south, west, east = arms = BASELINES["masyu"].arms(edge, *p)
        model.clause([first for first, _ in arms])
        for (a, a2), (b, b2) in ((north, south), (west, east)):
            if colour == "w":
                model.clause([a], when=b)
                model.clause([b], when=a)
                model.at_most(2, [a, a2, b2])
            else:
                model.exactly(1, [a, b])
                model.clause([a2], when=a)
                model.clause([b2], when=b)
    return edge


def _apart_with_the_rest_connected(model, h, w):
    black = {p: model.bool() for p in cells(h, w)}
    for p, q in edges(h, w):
        model.clause([~black[p], ~black[q]])
    model.connected({p: ~shaded for p, shaded in black.items()}, edges(h, w))
    return black


def hitori(model, h, w, number):
    black = _apart_with_the_rest_connected(model, h, w)
    for group in BASELINES["hitori"].repeats(number).values():
        model.at_most(1, [~black[p] for p in group])
    return black


def heyawake(model, h, w, counts, spans):
    black = _apart_with_the_rest_connected(model, h, w)
    for room, n in counts:
        model.exactly(n, [black[p] for p in room])
    for span in spans:
        model.clause([black[p] for p in span])
    return black


def hashi(model, islands, links, at, crossings):
    bridges = {e: model.int(0, 2) for e in links}
    used = {e: bridges[e] != 0 for e in links}
    for p, n in islands.items():
        model.require(sum(bridges[e] for e in at[p]) == n)
    for a, b in crossings:
        model.clause([~used[a], ~used[b]])
    model.connected(dict.fromkeys(islands, True), used)
    return bridges


def shikaku(model, *puzzle):
    used = {box: model.bool() for box in BASELINES["shikaku"].rectangles(*puzzle)}
    for options in BASELINES["shikaku"].covers(puzzle, used):
        model.exactly(1, options)
    return used


def nonogram(model, h, w, lines):
    black = {p: model.bool() for p in cells(h, w)}
    for line, runs in lines:
        model.transitions([black[p] for p in line], *BASELINES["nonogram"].automaton(runs))
    return black


def nurikabe(model, h, w, clues):
    sea = {p: model.bool() for p in cells(h, w)}
    model.connected(sea, edges(h, w))
    for r, c in cells(h - 1, w - 1):
        model.clause([~sea[r + y, c + x] for y, x in cells(2, 2)])
    owners = {p: [] for p in sea}
    for k, area in BASELINES["nurikabe"].reach(h, w, clues).items():
        mine = {p: model.bool() for p in area}
        model.require(mine[k])
        model.exactly(clues[k], mine.values())
        model.connected(mine, [(p, q) for p in area for q in around(p, h, w) if p < q and q in mine])
        for p in area:
            owners[p].append(mine[p])
            for q in around(p, h, w):
                model.clause([~mine[p], sea[q], mine.get(q, False)])
    for p, options in owners.items():
        model.exactly(1, [sea[p], *options])
    return sea


def numberlink(model, h, w, pairs, jumps):
    edge = {e: model.bool() for e in edges(h, w)}
    colour = {p: model.int(0, len(pairs) - 1) for p in cells(h, w)}
    arcs = [(p, q, True) for p, q in jumps]
    for (p, q), on in edge.items():
        there, back = model.bool(), model.bool()
        model.require(there + back == on)
        model.require(colour[p] == colour[q], when=on)
        arcs += [(p, q, there), (q, p, back)]
    model.path(arcs, closed=True)
    for n, (p, q) in enumerate(pairs):
        model.require(colour[p] == n)
        model.require(colour[q] == n)
    return edge


def fillomino(model, h, w, clues):
    """As in the baseline, no region may exceed the largest clue, or 9."""
    top = max(9, *clues.values())
    size = {p: model.int(clues.get(p, 1), clues.get(p, top)) for p in cells(h, w)}
    flow = {(p, q): model.int(0, top - 1) for p in size for q in around(p, h, w)}
    label = {(r, c): model.int(max(0, (r - top + 1) * w), r * w + c) for r, c in size}
    for p, q in edges(h, w):
        same = model.bool()
        model.require(size[p] == size[q], when=same)
        model.require(size[p] != size[q], when=~same)
        model.require(label[p] == label[q], when=same)
        model.require(flow[p, q] + flow[q, p] == 0, when=~same)
    for p in size:
        below, is_root = model.int(1, top), model.bool()
        model.require(below == 1 + sum(flow[q, p] for q in around(p, h, w)))
        model.require(label[p] == p[0] * w + p[1], when=is_root)
        model.require(label[p] < p[0] * w + p[1], when=~is_root)
        model.require(below == size[p], when=is_root)
        parents = {q: model.bool() for q in around(p, h, w)}
        model.exactly(1, [is_root, *parents.values()])
        for q, chosen in parents.items():
            model.require(flow[p, q] == below, when=chosen)
            model.require(flow[p, q] == 0, when=~chosen)
    return size


def kakuro(model, h, w, white, runs):
    digit = {p: model.int(1, 9) for p in white}
    for run, total in runs:
        model.all_different([digit[p] for p in run])
        model.require(sum(digit[p] for p in run) == total)
    return digit


def skyscrapers(model, n, lines, views, givens):
    height = {p: model.int(givens.get(p, 1), givens.get(p, n)) for p in cells(n, n)}
    for line in lines:
        model.all_different([height[p] for p in line])
    for line, count in views:
        tallest, seen = height[line[0]], []
        for p in line[1:]:
            seen.append(model.bool())
            model.require(height[p] > tallest, when=seen[-1])
            model.require(height[p] < tallest, when=~seen[-1])
            before, tallest = tallest, model.int(1, n)
            model.require(tallest == height[p], when=seen[-1])
            model.require(tallest == before, when=~seen[-1])
        model.exactly(count - 1, seen)
    return height


GENRES = {genre: globals()[genre] for genre in BASELINES}
