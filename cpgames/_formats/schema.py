"""A JSON Schema for the documents, from the records that read them."""

from typing import Any

import msgspec

from cpgames._base.keywords import checked_keywords
from cpgames._interface.documents import FORMAT, Json
from cpgames._kinds.registry import kind_named, kind_names


@checked_keywords
def schema(kind: str | None = None) -> Json:
    """The JSON Schema of the documents of one `kind`, or of any, in their exact spelling.

    A schema cannot say all that makes input invalid, such as a cell off the board; reading the puzzle does.

    >>> import cpgames
    >>> "closed" in str(cpgames.schema("tour"))
    True
    """
    kinds = [kind_named(name) for name in (kind_names() if kind is None else [kind])]
    references, definitions = msgspec.json.schema_components(
        [each.schema for each in kinds], ref_template="#/$defs/{name}"
    )
    for each, reference in zip(kinds, references, strict=True):
        document: dict[str, Any] = definitions[reference["$ref"].rpartition("/")[2]]
        version = {"type": "integer", "minimum": 1, "maximum": FORMAT, "default": FORMAT}
        document["properties"] = {"puzzle": {"const": each.kind}, "format": version, **document["properties"]}
        document["required"] = ["puzzle", *document.get("required", ())]
    content = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "oneOf": references,
        "$defs": definitions,
    }
    plain: Json = msgspec.json.decode(msgspec.json.encode(content))
    return plain
