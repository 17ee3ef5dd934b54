"""The engines that look for a structure in any model, in the order in which they line up."""

from cpgames._base.run import Run
from cpgames._interface.method import Method
from cpgames._methods.cover.method import CoverEngine
from cpgames._methods.formulated import Formulated
from cpgames._methods.frontier.method import PathSweep
from cpgames._methods.ganak import Ganak


def engines(model: Formulated, run: Run) -> list[Method]:
    return [PathSweep(model, run), CoverEngine(model, run), Ganak(model, run)]
