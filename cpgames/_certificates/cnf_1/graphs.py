"""Orders, circuits, positions and regions."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from cpgames._certificates.cnf_1.cnf import Cnf
from cpgames._certificates.cnf_1.rules import FALSE, TRUE, Arc, Json

_MOST_NODES_ELIMINATED = 400
_MOST_UNARY_POSITIONS = 100_000  # arcs x steps


def add_order(cnf: Cnf, order: Json) -> None:
    if order["size"] <= _MOST_NODES_ELIMINATED:
        _eliminate(cnf, order["size"], order["arcs"])
        return
    nodes = sorted({node for before, after, _ in order["arcs"] for node in (before, after)})
    bits = {node: [cnf.new() for _ in range((len(nodes) - 1).bit_length())] for node in nodes}
    for earlier, later, literal in order["arcs"]:
        less = FALSE  # in the bits so far, from the lowest up
        for low, high in zip(bits[earlier], bits[later], strict=True):
            below, less = less, cnf.new()
            cnf.add(-less, -low, high)
            cnf.add(-less, -low, below)
            cnf.add(-less, high, below)
        cnf.add(-literal, less)


def add_circuit(cnf: Cnf, circuit: Json) -> None:
    """Forbids cycles that miss node 0. Other constraints give each node its one arc in and one out."""
    if circuit["size"] <= _MOST_NODES_ELIMINATED:
        _eliminate(cnf, circuit["size"], [arc for arc in circuit["arcs"] if arc[0] and arc[1]])
    else:
        _binary_steps(cnf, circuit)


def add_positions(cnf: Cnf, positions: Json) -> None:
    circuit, marks = positions["circuit"], positions["marks"]
    last_step = max((step for _, step, _ in marks), default=0)
    if len(circuit["arcs"]) * last_step <= _MOST_UNARY_POSITIONS:
        at = _unary_steps(cnf, circuit, last_step)
        for node, step, mark in marks:
            cnf.add(-mark, at[step].get(node, FALSE))
            cnf.add(mark, -at[step].get(node, FALSE))
        return
    bits = _binary_steps(cnf, circuit)
    for node, step, mark in marks:
        spelt = [bit if step >> place & 1 else -bit for place, bit in enumerate(bits[node])]
        spelt.append(circuit["visited"][node])
        for literal in spelt:
            cnf.add(-mark, literal)
        cnf.add(mark, *(-literal for literal in spelt))


def add_connected(cnf: Cnf, region: Json) -> None:
    """Each active node but the first has a parent, and parents form no cycle."""
    arcs, parents = [], defaultdict(list)
    for a, b, link in region["links"]:
        for parent, child in ((a, b), (b, a)):
            chosen = cnf.new()
            cnf.add(-chosen, link)
            cnf.add(-chosen, region["active"][parent])
            arcs.append((parent, child, chosen))
            parents[child].append(chosen)
    some_earlier = FALSE
    for node, active in enumerate(region["active"]):
        cnf.add(-active, -some_earlier, *parents[node])
        so_far = cnf.new()
        cnf.add(-active, so_far)
        cnf.add(-some_earlier, so_far)
        some_earlier = so_far
    add_order(cnf, {"size": len(region["active"]), "arcs": arcs})


def _eliminate(cnf: Cnf, size: int, arcs: Sequence[Arc]) -> None:
    """No cycle, by vertex elimination (Rankooh and Rintanen, AAAI 2022)."""
    precedes = {}
    for earlier, later, literal in arcs:
        precedes[earlier, later] = cnf.new()
        cnf.add(-literal, precedes[earlier, later])
    for node, tails, heads in _eliminations(size, arcs):
        for tail, head in product(tails, heads):
            if tail != head and (tail, head) not in precedes:
                precedes[tail, head] = cnf.new()
            cnf.add(-precedes[tail, node], -precedes[node, head], precedes.get((tail, head), FALSE))


def _eliminations(size: int, arcs: Sequence[Arc]) -> Iterator[tuple[int, set[int], set[int]]]:
    """Each node with its predecessors and successors as it is removed, the one with fewest pairs first.

    The clauses come in the order of these sets, which depends on each operation on them.
    """
    later: list[set[int]] = [set() for _ in range(size)]
    earlier: list[set[int]] = [set() for _ in range(size)]
    for tail, head, _ in arcs:
        later[tail].add(head)
        earlier[head].add(tail)

    def cost(node: int) -> int:
        return len(earlier[node]) * len(later[node])

    queue = sorted((cost(node), node) for node in range(size))
    removed = set()
    while queue:
        queued_cost, node = heapq.heappop(queue)
        if node in removed or queued_cost != cost(node):
            continue
        removed.add(node)
        yield node, earlier[node], later[node]
        for these, those in ((earlier, later), (later, earlier)):
            for neighbour in these[node]:
                those[neighbour] |= those[node]
                those[neighbour] -= {node, neighbour}
        for neighbour in earlier[node] | later[node]:
            heapq.heappush(queue, (cost(neighbour), neighbour))


def _unary_steps(cnf: Cnf, circuit: Json, last_step: int) -> list[dict[int, int]]:
    """`at[step][node]`, left out where no walk of that length from node 0 ends at the node."""
    leaving, entering = defaultdict(list), defaultdict(list)
    for tail, head, literal in circuit["arcs"]:
        if head:
            leaving[tail].append(head)
            entering[head].append((tail, literal))
    everywhere = set(circuit["visited"]) == {TRUE}
    at = [{0: TRUE}]
    for _ in range(last_step):
        before = at[-1]
        now = {node: cnf.new() for node in dict.fromkeys(head for tail in before for head in leaving[tail])}
        for node, here in now.items():
            cnf.add(-here, circuit["visited"][node])
            cnf.add(-here, *(before[tail] for tail, _ in entering[node] if tail in before))
            for tail, arc in entering[node]:
                cnf.add(-before.get(tail, FALSE), -arc, here)
                cnf.add(-here, -arc, before.get(tail, FALSE))
        for tail, there in before.items() if everywhere else ():
            cnf.add(-there, *(now[head] for head in leaving[tail]))
        at.append(now)
    for step in at[2:]:
        cnf.at_most_one(list(step.values()))
    visits = [[step[node] for step in at if node in step] for node in range(1, circuit["size"])]
    for steps in visits:
        cnf.at_most_one(steps)
    for steps in visits if everywhere and last_step == circuit["size"] - 1 else ():
        cnf.add(*steps)
    return at


def _binary_steps(cnf: Cnf, circuit: Json) -> list[list[int]]:
    """Each node's step in bits, lowest first. The arc back to node 0 takes no step."""
    size = circuit["size"]
    width = max(1, (size - 1).bit_length())

    def constant(step: int) -> list[int]:
        return [TRUE if step >> place & 1 else FALSE for place in range(width)]

    bits, following = [constant(0)], [constant(1)]
    for _ in range(1, size):
        bits.append([cnf.new() for _ in range(width)])
        following.append(_plus_one(cnf, bits[-1]))
    everywhere = set(circuit["visited"]) == {TRUE}
    for tail, head, arc in circuit["arcs"]:
        if head or everywhere:
            equal = (following[tail], bits[head]) if head else (bits[tail], constant(size - 1))
            for a, b in zip(*equal, strict=True):
                cnf.add(-arc, -a, b)
                cnf.add(-arc, a, -b)
    return bits


def _plus_one(cnf: Cnf, bits: Sequence[int]) -> list[int]:
    total, carry = [-bits[0]], bits[0]
    for bit in bits[1:]:
        total.append(digit := cnf.new())
        cnf.add(-digit, bit, carry)
        cnf.add(-digit, -bit, -carry)
        cnf.add(digit, -bit, carry)
        cnf.add(digit, bit, -carry)
        last, carry = carry, cnf.new()
        cnf.add(-carry, bit)
        cnf.add(-carry, last)
        cnf.add(carry, -bit, -last)
    return total
