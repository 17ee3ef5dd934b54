"""The part of `Model` for the placements of a shape, and the steps of a plan."""

from cpgames._base.keywords import checked_keywords
from cpgames._model.core import ModelCore


@checked_keywords
class PackingRules(ModelCore):
    pass
