"""A published pencil puzzle, by its name, in the plain model of its genre."""

import genres
from genre_records import parsed


def build(name):
    return genres.build(*parsed(name))[0]
