"""The JSON Schema of a record. ``python -m replay.formats.json.schema`` writes it to schemas/."""

import json
from typing import Any

from replay.record.hand import Hand
from replay.record.lessons import LessonSet, Results
from replay.record.match import Match
from replay.record.parts import Part
from replay.resources import shipped

_MODELS: dict[str, type[Part]] = {"hand": Hand, "match": Match, "lesson-set": LessonSet, "results": Results}


def _schema(model: type[Part]) -> dict[str, Any]:
    schema = model.model_json_schema()
    if model is Match:
        del schema["$defs"]["Hand"]["required"]  # a hand may take its game from the match
    return schema


def schema_files() -> dict[str, str]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.schema.json": json.dumps(dialect | _schema(model), ensure_ascii=False, indent=1) + "\n"
        for name, model in _MODELS.items()
    }


if __name__ == "__main__":
    for file, text in schema_files().items():
        (shipped("schemas") / file).write_text(text, encoding="utf-8")
