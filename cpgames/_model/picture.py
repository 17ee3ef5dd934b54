"""What a model shows on a grid, as plain data that is saved with it."""

import msgspec


class GridPicture(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It refers to variables by name."""
