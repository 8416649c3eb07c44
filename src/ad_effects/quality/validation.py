"""Runs expectations on a data frame, offline and in memory."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ad_effects.errors import InputError


def validate(rows: pd.DataFrame, expectations: Sequence[Mapping[str, Any]]) -> list[Any]:
    """One result per expectation, each a mapping of its `type` and its arguments.

    An expectation that could not run raises: that says nothing about the data.
    """
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx
    from great_expectations.data_context.types import base as config
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    context = gx.get_context(
        mode="ephemeral",
        project_config=config.DataContextConfig(
            store_backend_defaults=config.InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
            progress_bars=config.ProgressBarsConfig(globally=False),
            analytics_enabled=False,
        ),
    )
    asset = context.data_sources.add_pandas("ad_effects").add_dataframe_asset("rows")
    batch = asset.add_batch_definition_whole_dataframe("all").get_batch({"dataframe": rows})

    results = []
    for expectation in expectations:
        arguments = dict(expectation)
        kind = arguments.pop("type")
        try:
            result = batch.validate(ExpectationConfiguration(kind, arguments).to_domain_obj())
        except Exception as error:
            raise InputError(f"{kind} could not run: {error}") from None
        if crash := _crash(result.exception_info or {}):
            raise InputError(f"{kind} could not run: {crash}")
        results.append(result)
    return results


def _crash(info: Mapping[str, Any]) -> str | None:
    """Great Expectations reports a crash as a failure, either directly or once per metric."""
    for report in [info] if "raised_exception" in info else info.values():
        if report["raised_exception"]:
            return str(report["exception_message"])
    return None
