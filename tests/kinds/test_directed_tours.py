"""Tours of directed graphs, held to a brute force that tries every order of the rooms."""

import json
import random
from itertools import combinations, permutations, product
from xml.etree import ElementTree

import networkx
import pytest
from support.browser import chromium, opened
from support.cases import spelt

import cpgames
from cpgames import InputError
from cpgames._base.budget import Budget
from cpgames._certificates.encodings import WRITTEN, formula_of
from cpgames._formats.cnf_files import cnf_model
from cpgames._studio.sameness import fingerprint


def directed(edges, **fields):
    graph = {"nodes": 1 + max(map(max, edges)), "edges": edges, "directed": True}
    return cpgames.from_dict({"puzzle": "tour", "graph": graph, **fields})


def brute_force(document):
    def solves(order):
        closed, start = document.get("closed"), document.get("start")
        moves = [[a, b] for a, b in zip(order, order[1:] + order[:1] if closed else order[1:], strict=False)]
        return (
            all(move in document["graph"].get("edges", []) for move in moves)
            and (order[0] == start if start is not None else not closed or order[0] == 0)
            and document.get("end", order[-1]) == order[-1]
            and all(
                lock["link"] not in moves or order.index(lock["key"]) <= moves.index(lock["link"])
                for lock in document.get("locks", [])
            )
            and all(
                (clue["link"] in moves) == clue["used"]
                if "link" in clue
                else order[clue["step"]] == clue["room"]
                for clue in document.get("clues", [])
            )
        )

    return [
        {"rooms": list(order)} for order in permutations(range(document["graph"]["nodes"])) if solves(order)
    ]


def random_document(rng):
    rooms, share, two_colours = rng.randint(1, 6), rng.uniform(0.4, 1), rng.random() < 0.3
    pairs = [[a, b] for a, b in product(range(rooms), repeat=2) if not two_colours or (a + b) % 2]
    edges = [pair for pair in pairs if rng.random() < share]
    edges += edges[: rng.randint(0, 1)]
    document = {"puzzle": "tour", "graph": {"nodes": rooms, "edges": edges, "directed": True}, "clues": []}
    document["closed"] = closed = rng.random() < 0.5
    for field in ("start",) if closed else ("start", "end"):
        if rng.random() < 0.4:
            document[field] = rng.randrange(rooms)
    while edges and (not closed or "start" in document) and rng.random() < 0.4:
        document.setdefault("locks", []).append({"link": rng.choice(edges), "key": rng.randrange(rooms)})
    while edges and rng.random() < 0.35:
        document["clues"].append({"link": rng.choice(edges), "used": rng.random() < 0.5})
    if rng.random() < 0.25:
        document["clues"].append({"room": rng.randrange(rooms), "step": rng.randrange(rooms)})
    return document


def cases(count, fewest=0, most=60):
    rng, found = random.Random(count), []
    while len(found) < count:
        document = random_document(rng)
        if fewest <= len(solutions := brute_force(document)) <= most:
            found.append((cpgames.from_dict(document), solutions))
    return found


def test_solutions_counts_and_the_replay():
    for puzzle, solutions in cases(200):
        assert spelt(cpgames.solutions(puzzle)) == spelt(solutions), puzzle.to_dict()
        assert cpgames.count(puzzle).count == len(solutions), puzzle.to_dict()
        orders = ({"rooms": list(order)} for order in permutations(puzzle._map.rooms))
        assert [each for each in orders if not puzzle.violations(each)] == solutions, puzzle.to_dict()


def test_every_backend_and_path_encoding():
    for puzzle, solutions in cases(12, fewest=1, most=8):
        choices = [{"encodings": {"path": name}} for name in cpgames.encodings(puzzle).get("path", ())]
        for options in ({"backend": "cpsat"}, *choices):
            assert spelt(cpgames.solutions(puzzle, **options)) == spelt(solutions), (
                puzzle.to_dict(),
                options,
            )


def test_the_sweep_counts_and_the_undirected_methods_are_not_offered():
    for bare in (each.replace(clues=[], locks=[]) for each, _ in cases(100) if len(each._map.rooms) > 1):
        assert cpgames.count(bare, method="sweep").count == len(brute_force(bare.to_dict())), bare.to_dict()
    for method in ("hamilton", "timetable"):
        with pytest.raises(InputError, match="method"):
            cpgames.solve(directed([[0, 1], [1, 2], [2, 0]]), method=method)


@pytest.mark.parametrize("reveal", ["numbers", "links"])
def test_the_fewest_clues(reveal):
    for puzzle, (target, *_) in cases(20, fewest=2, most=12):
        puzzle = puzzle.replace(reveal=reveal, clues=[])
        fewest = cpgames.minimise(puzzle, target)
        assert fewest.status == "minimum"
        assert brute_force(fewest.puzzle.to_dict()) == [target]
        pool = puzzle.pool(target)
        rivals = [puzzle.pool(each) for each in brute_force(puzzle.to_dict()) if each != target]
        for fewer in combinations(pool, fewest.clues - 1):
            assert any(all(clue in rival for clue in fewer) for rival in rivals)


def test_the_sealed_formula_has_exactly_the_other_solutions():
    for puzzle, solutions in cases(80, fewest=1, most=12):
        first, *others = [formula_of(puzzle, each, WRITTEN, Budget()) for each in solutions]
        shown = " ".join(str(abs(literal)) for literal in first.answer)
        found = cpgames.solutions(cnf_model(f"{first.text()}c p show {shown} 0\n"), backend="sat")
        expected = ({f"x{abs(each)}": each > 0 for each in other.answer} for other in others)
        assert spelt(found) == spelt(expected), puzzle.to_dict()


def test_unique_ones_are_explained_and_certified(tmp_path):
    for number, (puzzle, (solution,)) in enumerate(cases(25, fewest=1, most=1)):
        explanation = cpgames.explain(puzzle)
        assert explanation.status == "unique"
        assert all(clue in puzzle.pool(solution) for step in explanation.steps for clue in step.clues)
        if number < 5:
            cpgames.certify(puzzle, tmp_path / str(number))
            assert cpgames.verify(tmp_path / str(number)).valid


def test_generate_keeps_a_lent_graph():
    like = directed([list(pair) for pair in permutations(range(5), 2) if sum(pair) != 4 or pair[0] < 2])
    made = cpgames.generate("tour", like=like, reveal="links", seed=1).to_dict()
    assert made["graph"] == like.to_dict()["graph"]
    assert len(brute_force(made)) == 1


def test_networkx_and_back():
    graph = networkx.MultiDiGraph(["ab", "bc", "ca", "ba", "ab"])
    assert cpgames.count(cpgames.from_networkx(graph)).count == 3
    puzzle = cpgames.from_networkx(graph, closed=True, clues=[{"link": "ba", "used": False}])
    back = cpgames.to_networkx(puzzle, cpgames.solve(puzzle))
    assert back.is_directed()
    assert {a + b: used for a, b, used in back.edges(data="used")} == {"ab": 1, "bc": 1, "ca": 1, "ba": 0}
    assert "directed" not in cpgames.from_networkx(networkx.path_graph(3)).to_dict()["graph"]


def test_a_link_against_its_edge_is_refused():
    for field, value in (("clues", {"link": [1, 0]}), ("locks", {"link": [1, 0], "key": 0})):
        with pytest.raises(InputError, match=rf"{field}\[0\].link: .* leads from 0 to 1, not 1 to 0"):
            directed([[0, 1]], **{field: [value]})


def test_a_tour_file_keeps_the_direction_of_a_loop(tmp_path):
    puzzle = directed([[0, 2], [2, 1], [1, 0]], closed=True)
    (tmp_path / "turned.tour").write_text("TYPE : TOUR\nTOUR_SECTION\n2 1 3 -1\nEOF\n")
    (tmp_path / "against.tour").write_text("TYPE : TOUR\nTOUR_SECTION\n1 2 3 -1\nEOF\n")
    assert cpgames.load_solution(tmp_path / "turned.tour", puzzle) == {"rooms": [0, 2, 1]}
    assert not cpgames.check(puzzle, cpgames.load_solution(tmp_path / "against.tour", puzzle)).valid
    assert cpgames.check(puzzle, {"rooms": [2, 1, 0]}).violations == (
        "a directed loop is written from its lowest room",
    )


def test_repeats_are_found_and_directions_tell_challenges_apart():
    both_ways = [[0, 1], [1, 0], [1, 2], [2, 1]]
    assert fingerprint(directed([[0, 1], [1, 2]])) == fingerprint(directed([[2, 0], [0, 1]]))
    different = [
        directed([[0, 1], [1, 2]]),
        directed([[0, 1], [2, 1]]),
        directed(both_ways),
        cpgames.from_dict({"puzzle": "tour", "graph": {"nodes": 3, "edges": both_ways}}),
        *(directed(both_ways, clues=[{"link": link}]) for link in both_ways[:2]),
        *(directed(both_ways, locks=[{"link": link, "key": 2}]) for link in both_ways[:2]),
    ]
    assert len(set(map(fingerprint, different))) == len(different)


def test_drawings_show_the_direction():
    puzzle = directed([[0, 1], [1, 0], [1, 2]], clues=[{"link": [1, 0], "used": False}])
    assert puzzle.text().splitlines() == [
        "room 0: 1",
        "room 1: 0, 2",
        "room 2:",
        "directed: each door leads one way",
        "clue: 1 > 0 is not used",
    ]
    heads = [
        each for each in ElementTree.fromstring(cpgames.draw(puzzle)).iter() if "M0 0L-9" in each.get("d", "")
    ]
    assert len(heads) == 3 + 1  # and one in the key
    assert (
        json.dumps(puzzle.play_in_book().data["doors"]) == '{"0": {"1": 1}, "1": {"0": 0, "2": 2}, "2": {}}'
    )


EVERY_WIN = """number => {
  const { data } = playsInBook()[number], game = games.tour, wins = [];
  (function explore(state) {
    if (game.verdict(data, state) === null) wins.push(state.path);
    for (const room of Object.keys(data.doors)) {
      const next = game.apply(data, state, state.path.length ? { door: room } : { room: Number(room) });
      if (typeof next !== "string") explore(next);
    }
  })(game.start(data));
  return wins;
}"""


def test_a_book_accepts_exactly_the_solutions(tmp_path):
    chosen = [(directed([[0, 1]], start=0), [{"rooms": [0, 1]}]), *cases(40, fewest=1)]
    cpgames.book(
        [each for each, _ in chosen], tmp_path / "book.html", order="given", allow_unproven=True, jobs=1
    )
    with chromium() as browser, opened(browser, tmp_path / "book.html") as page:
        for number, (puzzle, solutions) in enumerate(chosen, 1):
            wins = [{"rooms": path[: len(puzzle._map.rooms)]} for path in page.evaluate(EVERY_WIN, number)]
            assert spelt(wins) == spelt(solutions), puzzle.to_dict()
        page.locator("#challenge-1 .stage").focus()
        for key in ("ArrowRight", "Enter"):
            page.keyboard.press(key)
        assert "solved" in page.locator("#challenge-1").get_attribute("class")
