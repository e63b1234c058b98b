"""The JSON Schema of `game.toml`."""

from typing import Any

from fabrication.spec.document import Spec


def spec_schema() -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **Spec.model_json_schema(), "title": "game.toml"}
