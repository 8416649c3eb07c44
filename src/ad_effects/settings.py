"""The dbt vars, as Python models see them."""

import json
from typing import Any

from duckdb import DuckDBPyRelation


def read_settings(settings: DuckDBPyRelation) -> dict[str, Any]:
    """Every setting in `ad_effects__settings`, by its name without the `ad_effects_` prefix."""
    [(text,)] = settings.fetchall()
    return json.loads(text)
