"""The JSON Schema of a record. ``python -m replay.formats.schema`` writes it to schemas/."""

import json

from replay.record.hand import Hand
from replay.record.parts import Part
from replay.resources import shipped

_MODELS: dict[str, type[Part]] = {"hand": Hand}


def schema_files() -> dict[str, str]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.schema.json": json.dumps(dialect | model.model_json_schema(), ensure_ascii=False, indent=1) + "\n"
        for name, model in _MODELS.items()
    }


if __name__ == "__main__":
    for file, text in schema_files().items():
        (shipped("schemas") / file).write_text(text, encoding="utf-8")
