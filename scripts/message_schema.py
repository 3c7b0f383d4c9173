"""Prints a JSON Schema of all that Python and the browser's scripts say to each other, for message_types.js."""

import importlib
import json
import pkgutil
from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from typing_extensions import TypedDict

from replay.pocket.building.site import SiteData
from replay.pocket.messages import Turn, TurnTaken
from replay.recorder.view import Keypad
from replay.report.book import Book
from replay.report.export import ExportedReplay
from replay.screens import components
from replay.screens.components.mounting import Component


class _ForTypeScript(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """A field with a default is always sent."""
        return field["type"] != "typed-dict-field" or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        """A title would become a type of its own."""
        return False


def _components() -> Iterator[Component[Any]]:
    for found in pkgutil.iter_modules(components.__path__):
        module = importlib.import_module(f"{components.__name__}.{found.name}")
        yield from (value for value in vars(module).values() if isinstance(value, Component))


def _types() -> Iterator[Any]:
    yield from (ExportedReplay, Book, Keypad, SiteData, Turn, TurnTaken)
    for component in _components():
        yield component.data_type
        if component.messages:
            name = component.name.title().replace("_", "") + "Messages"
            bodies = {message.name: message.body_type for message in component.messages}
            yield TypedDict(name, bodies)  # type: ignore[operator]


def schema() -> JsonSchemaValue:
    adapters = [(index, "validation", TypeAdapter(each)) for index, each in enumerate(_types())]
    _, definitions = TypeAdapter.json_schemas(adapters, schema_generator=_ForTypeScript)  # type: ignore[arg-type]
    return definitions


if __name__ == "__main__":
    print(json.dumps(schema()))
