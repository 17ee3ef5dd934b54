"""The part of `Model` that says how its variables are drawn."""

from cpgames._base.keywords import checked_keywords
from cpgames._model.core import ModelCore


@checked_keywords
class Showing(ModelCore):
    pass
