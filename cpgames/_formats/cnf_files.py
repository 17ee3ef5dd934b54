"""A DIMACS CNF formula as a model. Variable n is named `xn`, and `c p show` lines name the answer."""

from cpgames._base.errors import InputError
from cpgames._base.limits import check_limit
from cpgames._formats.cnf_directives import refuse_directives
from cpgames._formats.dimacs import numbered_words, whole
from cpgames._model.model import Model


def cnf_model(text: str) -> Model:
    refuse_directives(text)
    header: tuple[int, int, int] | None = None
    shown: list[tuple[int, int]] | None = None
    literals: list[tuple[int, int]] = []
    for line, words in numbered_words(text.lower()):
        if words[:3] == ["c", "p", "show"] or words[:2] == ["c", "ind"]:
            numbers = [whole(word, line) for word in words[3 if words[1] == "p" else 2 :]]
            shown = [*(shown or ()), *((line, number) for number in numbers if number)]
        elif words[0] == "p":
            if header is not None or len(words) != 4:
                raise InputError(f"line {line}: expected one header, 'p cnf VARIABLES CLAUSES'")
            header = line, whole(words[2], line), whole(words[3], line)
        elif words[0] == "%":  # how SATLIB's files end
            break
        elif words[0][0] != "c":
            literals += [(line, whole(word, line)) for word in words]
    if header is None or min(header) < 0:
        raise InputError("expected a header, 'p cnf VARIABLES CLAUSES'")
    first, size, promised = header
    check_limit("named_variables", size, f"line {first}")
    for line, literal in (*literals, *(shown or ())):
        if abs(literal) > size:
            raise InputError(f"line {line}: variable {abs(literal)} is outside 1..{size}")
    clauses: list[list[int]] = [[]]
    for _, literal in literals:
        clauses[-1].append(literal) if literal else clauses.append([])
    if not clauses[-1]:  # 0 only parts clauses, so the last may lack it
        clauses.pop()
    if len(clauses) != promised:
        raise InputError(f"line {first}: {promised} clauses are promised, but {len(clauses)} follow")

    model = Model()
    x = {number: model.bool(f"x{number}") for number in range(1, size + 1)}
    for clause in clauses:
        model.clause([x[literal] if literal > 0 else ~x[-literal] for literal in clause])
    if shown is not None:
        model.answer(x[abs(number)] for _, number in shown)
    return model
