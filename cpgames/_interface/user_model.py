"""A user's `Model` as a puzzle of the kind `model`, so that the queries need only one interface."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice, product
from typing import Any, Self

from msgspec.structs import replace

from cpgames._backends.session import Session
from cpgames._base.budget import Budget
from cpgames._base.errors import InputError, WrongAnswer, suggestion
from cpgames._base.run import Run
from cpgames._base.svg import Figure
from cpgames._interface.documents import Document, Json, read, read_exactly
from cpgames._interface.puzzle import AnyPuzzle, Formulation, Puzzle
from cpgames._model.constraints import TRUE, AnyConstraint, Assignment, complete_definitions, reads_only
from cpgames._model.expressions import Bool
from cpgames._model.model import Model
from cpgames._model.picture import GridPicture
from cpgames._model.problem import Problem
from cpgames._model.store import Part, Store, StoredClue, Variable
from cpgames._model.wording import Wording


class ModelDocument(Document, frozen=True):
    size: int
    variables: tuple[Variable, ...]
    answers: tuple[str, ...]
    constraints: tuple[AnyConstraint, ...]
    parts: tuple[Part, ...]
    clues: tuple[StoredClue, ...] = ()
    reveals: tuple[str, ...] | None = None
    picture: GridPicture | None = None


class ModelPuzzle(Puzzle[ModelDocument]):
    """Its solution object maps each answer variable's name to its value."""

    kind = "model"
    schema = ModelDocument

    def __init__(self, document: ModelDocument) -> None:
        super().__init__(document)
        store = self._store = Store()
        store.size, store.constraints, store.parts = (
            document.size,
            list(document.constraints),
            list(document.parts),
        )
        store.variables = {variable.name: variable for variable in document.variables}
        store.picture = document.picture
        store.answers = dict.fromkeys(document.answers)
        store.reveals = None if document.reveals is None else dict.fromkeys(document.reveals)
        store.clues = {clue.name: clue for clue in document.clues}
        for clue in document.clues:
            for needed in clue.requires:
                if needed not in store.clues:
                    hint = suggestion(needed, store.clues)
                    raise InputError(f"clue {clue.name!r} requires: there is no clue {needed!r}; {hint}")

    @classmethod
    def _from_fields(cls, fields: Json) -> Self:
        """Programs write these documents, and any text may name a variable, so nothing is normalised."""
        from cpgames._model.validation import validate

        document = read_exactly(fields, ModelDocument)
        puzzle = cls(document)
        if len(puzzle._store.variables) < len(document.variables) or len(puzzle._store.clues) < len(
            document.clues
        ):
            raise InputError("variables, clues: a name is given twice")
        validate(puzzle._store)
        return puzzle

    @classmethod
    def of(cls, model: Model) -> Self:
        """A snapshot: later changes to the model do not reach it."""
        store = model._store
        answers = tuple(variable.name for variable in store.answer_variables())
        variables, clues = tuple(store.variables.values()), tuple(store.clues.values())
        reveals = None if store.reveals is None else tuple(store.reveals)
        constraints, parts = tuple(store.constraints), tuple(store.parts)
        return cls(
            ModelDocument(store.size, variables, answers, constraints, parts, clues, reveals, store.picture)
        )

    def replace(self, **fields: Any) -> Self:
        if set(fields) == {"clues"}:  # spares writing out every constraint
            clues = read_exactly(fields["clues"], tuple[StoredClue, ...], "clues")
            if len({clue.name for clue in clues}) < len(clues):
                raise InputError("clues: a name is given twice")
            for clue in clues:
                if not 0 < abs(clue.literal) <= self.document.size:
                    raise InputError(f"clues: the literal {clue.literal} is outside 1..{self.document.size}")
            return type(self)(replace(self.document, clues=clues))
        return super().replace(**fields)

    def formulate(self, model: Model) -> Formulation:
        model._store = self._store.copy()

        def encode(solution: Json) -> Iterable[Bool]:
            return [model._store.wrap(literal) for literal in self._literals(solution) if literal > 0]

        return Formulation(model, lambda values: self._spelt(values._true), encode)

    def violations(self, solution: Json) -> list[str]:
        return self._violations_within(solution, Run())

    def _violations_within(self, solution: Json, run: Run) -> list[str]:
        """Evaluates the constraints. Variables that the answer leaves open are first searched for."""
        true = {TRUE, *self._literals(solution)}
        complete_definitions(self._store.constraints, true)
        broken, undecided = self._broken(true)
        if undecided and not broken and self._witness(true, run.budget) is None:
            return ["no values of the variables outside the answer satisfy the constraints"]
        return broken

    def canonical(self, solution: Json) -> Json:
        return self._spelt(set(self._literals(solution)))

    def pool(self, target: Json) -> list[Any]:
        return self._some_pool(target, Budget())

    def _pool_within(self, target: Json, run: Run) -> list[Any]:
        self._refuse_open_pool(target, run)
        return self._some_pool(target, run.budget)

    def _some_pool(self, target: Json, budget: Budget) -> list[Any]:
        """Where the target leaves a revealed variable open, this shows one of its values."""
        store = self._store
        true: Assignment | None = {TRUE, *self._literals(target)}
        shown = self._answers if store.reveals is None else [store.variables[name] for name in store.reveals]
        if store.reveals is not None and true is not None:
            true = self._witness(true, budget)
        if true is None:
            raise InputError("solution: it does not solve the model")
        return [
            {
                "name": self._wording.equation(literal),
                "literal": literal,
                "says": self._wording.literal(literal),
            }
            for variable in shown
            for literal in (
                variable.literals
                if variable.low is not None
                else (variable.literals[0], -variable.literals[0])
            )
            if literal in true
        ]

    def _refuse_open_pool(self, target: Json, run: Run) -> None:
        """The fewest clues among one choice of open values would prove nothing of the other choices."""
        store = self._store
        hidden = [store.variables[name] for name in store.reveals or () if name not in target]
        if not hidden:
            return
        literals = [literal for variable in hidden for literal in variable.literals]
        rules = Problem.of(store).given(self._literals(target))
        with Session(Problem(rules.size, rules.constraints, literals), run) as session:
            first, *others = islice(session.enumerate(), 2)
        for other, variable in product(others, hidden):
            if any((literal in first) != (literal in other) for literal in variable.literals):
                raise InputError(
                    f"reveal: the solution does not decide {variable.name!r}, so it has no one value to show; "
                    'make it an answer, tie it to the answers, or give clues and use pool="given"'
                )

    def _given(self) -> dict[str, int]:
        shown = {clue.literal for clue in self._store.clues.values()}
        pairs = (
            (
                each,
                enumerate((-each.literals[0], *each.literals))
                if each.low is None
                else enumerate(each.literals, each.low),
            )
            for each in self._store.variables.values()
        )
        return {each.name: value for each, values in pairs for value, literal in values if literal in shown}

    def _figure(self, solution: Json | None, labels: bool) -> Figure:
        from cpgames._interface.grid_picture import grid_figure

        if self._store.picture is None:
            return super()._figure(solution, labels)
        return grid_figure(self._store.picture, solution or {}, self._given(), labels)

    def text(self, solution: Json | None = None, colour: bool = False) -> str:
        from cpgames._interface.grid_picture import grid_text

        if self._store.picture is not None:
            return grid_text(self._store.picture, solution or {}, self._given(), colour)
        return "\n".join(self._store.clues if solution is None else self.facts(solution))

    def instructions(self) -> list[str]:
        rules = dict.fromkeys(part.rule for part in self._store.parts if part.rule)
        return [
            "Model",
            "Give every answer variable a value, so that all the rules and the clues shown hold.",
            *(f"Rule: {rule}." for rule in rules),
        ]

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self._store)

    @cached_property
    def _answers(self) -> list[Variable]:
        return self._store.answer_variables()

    def _replay(self, solution: Json, true: Assignment | None = None) -> None:
        """An assignment has every variable, so it is judged with no search."""
        if true is None:
            super()._replay(solution)
        elif broken := next((each for each in self._store.constraints if not each.holds(true)), None):
            raise WrongAnswer(f"a solver's answer breaks a rule: {self._wording.constraint(broken)}")

    def _spelt(self, true: Assignment) -> Json:
        return {
            each.name: each.literals[0] in true
            if each.low is None
            else next(value for value, literal in enumerate(each.literals, each.low) if literal in true)
            for each in self._answers
        }

    def _literals(self, solution: Json) -> list[int]:
        assert self._store.answers is not None
        for name in solution:
            if name not in self._store.answers:
                hint = suggestion(name, self._store.answers)
                raise InputError(f"solution.{name}: not an answer variable; {hint}")
        for variable in self._answers:
            if variable.name not in solution:
                raise InputError(f"solution.{variable.name}: this answer variable needs a value")
        return [
            each
            for variable in self._answers
            for each in self._value_literals(variable, solution[variable.name])
        ]

    @staticmethod
    def _value_literals(variable: Variable, value: Any) -> list[int]:
        field = f"solution.{variable.name}"
        if variable.low is None:
            if isinstance(value, float) or value not in (0, 1):
                raise InputError(f"{field}: expected true or false, got {value!r}")
            return [variable.literals[0] if value else -variable.literals[0]]
        place = read(value, int, field) - variable.low
        if not 0 <= place < len(variable.literals):
            raise InputError(
                f"{field}: {value} is outside {variable.low}..{variable.low + len(variable.literals) - 1}"
            )
        return [literal if index == place else -literal for index, literal in enumerate(variable.literals)]

    def _broken(self, true: Assignment) -> tuple[list[str], bool]:
        """What the known values break, and whether anything is left that they do not decide."""
        broken, undecided = [], False
        is_whole = len(true) == self._store.size
        for constraint in self._store.constraints:
            if not (is_whole or reads_only(constraint, true)):
                undecided = True
            elif not constraint.holds(true):
                broken.append(f"broken: {self._wording.constraint(constraint)}")
        for clue in self._store.clues.values():
            if -clue.literal in true:
                broken.append(f"the clue {clue.says or clue.name!r} does not hold")
            undecided |= clue.literal not in true
        return list(dict.fromkeys(broken)), undecided

    def _witness(self, known: Assignment, budget: Budget) -> Assignment | None:
        with Session(Problem.of(self._store).given(known), Run.within(budget)) as session:
            true = session.solve()
        if true is not None:
            self._replay({}, true)
        return true


Subject = AnyPuzzle | Model


def as_puzzle(subject: Subject) -> AnyPuzzle:
    if isinstance(subject, Puzzle):
        return subject
    if isinstance(subject, Model):
        return ModelPuzzle.of(subject)
    raise InputError(
        f"puzzle: expected a puzzle or a Model, got {type(subject).__name__}; "
        "read a file with cpgames.load, or a dict with cpgames.from_dict"
    )
