"""The API's OpenAPI description as a page, which needs no script and no other host."""

from typing import Any
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response

from bdlaw.text.message import Message, joined, linked, verbatim
from bdlaw.web.pages import Pages

Schema = dict[str, Any]


def documentation(request: Request, description: Schema, pages: Pages) -> Response:
    return pages.render(request, "api", api=description, type_of=_type_of, example_of=_example_of)


def _type_of(schema: Schema) -> Message:
    """Such as `list of Caveat`, where a named type is a link to its fields."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return linked(name, f"#{name}")
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return joined(map(_type_of, choices), " or ")
    if "enum" in schema or "const" in schema:
        values = schema.get("enum") or [schema["const"]]
        return verbatim(" or ".join(f'"{value}"' for value in values))
    if "items" in schema:
        return joined(["list of", _type_of(schema["items"])])
    return verbatim(schema.get("type", "any"))


def _example_of(path: str, operation: Schema) -> str | None:
    """An address that can be opened, if each parameter that it needs has an example."""
    values = {}
    for parameter in operation.get("parameters", ()):
        if parameter["required"]:
            if not (examples := parameter["schema"].get("examples")):
                return None
            values[parameter["name"]] = examples[0]
    query = {name: value for name, value in values.items() if f"{{{name}}}" not in path}
    return f"{path.format(**values)}?{urlencode(query)}".removesuffix("?")
