"""A folder of files, as people save them, turned into relations that the dbt project can read."""

from ad_effects.files.folder import find_inputs, prepare_input

__all__ = ["find_inputs", "prepare_input"]
