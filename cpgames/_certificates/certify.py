"""Writing a certificate."""

import json
from typing import Unpack

from cpgames._base.errors import Timeout, WrongAnswer
from cpgames._base.files import StrPath
from cpgames._base.keywords import checked_keywords
from cpgames._base.run import Options
from cpgames._certificates import folder as files
from cpgames._certificates.encodings import WRITTEN, formula_of
from cpgames._certificates.proofs import refutation
from cpgames._interface.user_model import Subject
from cpgames._methods.dispatcher import begin
from cpgames._queries.results import UniqueResult
from cpgames._queries.solve import unique_within


@checked_keywords
def certify(
    puzzle: Subject, folder: StrPath, *, overwrite: bool = False, **options: Unpack[Options]
) -> UniqueResult:
    """Like `unique` on `puzzle`, but the status is `unique` only once a certificate is in `folder`.

    With any other status nothing is written, and only `overwrite` replaces a certificate. The `options` steer the
    first search; the proof's encoding is fixed.

    >>> import cpgames
    >>> cpgames.certify(cpgames.load("example:citymaze/two-routes"), "proof", overwrite=True).status
    'unique'
    """
    subject, run = begin(puzzle, options)
    files.refuse_occupied(folder, overwrite)
    result = unique_within(subject, run)
    if result.status != "unique":
        return result
    solution = result.solutions[0].to_dict()
    try:
        formula = formula_of(subject, solution, WRITTEN, run.budget)
        run.budget.report("writing the proof")
        proof = refutation(formula.clauses, run.budget)
    except Timeout:
        return UniqueResult("unknown", result.solutions, stats=result.stats)
    if proof is None:
        raise WrongAnswer("the certificate's formula has a second solution, which the search missed")
    texts = [json.dumps(subject.to_dict()) + "\n", json.dumps(solution) + "\n", formula.text(), proof]
    files.write_certificate(folder, dict(zip(files.FILES, texts, strict=True)))
    return result
