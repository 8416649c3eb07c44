"""A fit's draws, in memory and as rows of the `draws` table. Needs neither PyMC nor dbt."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ad_effects.adstock.settings import Normal, Priors
from ad_effects.adstock.wearout import AdParameters

AD_PARAMETERS = AdParameters._fields
_WHEN_NOT_FITTED = AdParameters(0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0)


@dataclass(frozen=True)
class Posterior:
    draws: Mapping[str, np.ndarray]
    """By parameter: (chain, draw), with a last axis for those that have labels."""
    labels: Mapping[str, Sequence[str]]

    def __getitem__(self, parameter: str) -> np.ndarray:
        """A parameter's draws, with the chains end to end."""
        values = self.draws[parameter]
        return values.reshape(values.shape[0] * values.shape[1], *values.shape[2:])

    def __len__(self) -> int:
        return len(self[next(iter(self.draws))])

    @property
    def creative_ids(self) -> list[str]:
        return list(self.labels["creative_effect"])

    @property
    def ads(self) -> AdParameters:
        """Draws of the ad parameters. A level that was not fitted has no effect and no wearout."""
        neutral = zip(AD_PARAMETERS, _WHEN_NOT_FITTED, strict=True)
        return AdParameters(
            *(self[name] if name in self.draws else np.full(len(self), v) for name, v in neutral)
        )

    def point(self, draw: int) -> dict[str, np.ndarray]:
        return {name: self[name][draw] for name in self.draws}

    def thinned(self, count: int) -> "Posterior":
        """At most `count` evenly spaced draws, as one chain."""
        keep = np.linspace(0, len(self) - 1, min(count, len(self))).round().astype(int)
        return Posterior({name: self[name][None, keep] for name in self.draws}, self.labels)

    def with_creatives(
        self, creative_ids: Sequence[str], seed: int, log_sd: Normal = Priors.creative_effect_sd
    ) -> "Posterior":
        """For just these creatives. One that the fit never saw is drawn from their population.

        `log_sd` is the prior that stands in after a fit of one creative.
        """
        draws, shape = self.draws, next(iter(self.draws.values())).shape[:2]
        fitted = self.labels.get("creative_effect", [])
        known = {label: draws["creative_effect"][..., i] for i, label in enumerate(fitted)}
        if not known and len(creative_ids) == 1:
            known = {creative_ids[0]: np.zeros(shape)}
        # A lone creative is the campaign effect, and a new one differs from it by two deviations.
        lone_sd = np.sqrt(2) * np.random.default_rng(seed).lognormal(*log_sd, shape)
        mean, sd = draws.get("creative_effect_mean", 0), draws.get("creative_effect_sd", lone_sd)
        effects = [
            known[c]
            if c in known
            else np.random.default_rng([seed, zlib.crc32(c.encode())]).normal(mean, sd)
            for c in creative_ids
        ]
        return Posterior(
            {**draws, "creative_effect": np.stack(effects, axis=-1)},
            {**self.labels, "creative_effect": list(creative_ids)},
        )

    def to_table(self) -> pd.DataFrame:
        """Columns chain, draw, parameter, label (null for a scalar) and value."""
        parts = []
        for name, values in self.draws.items():
            labels = np.array(self.labels.get(name, [None]), object)
            label, chain, draw = np.indices((len(labels), *values.shape[:2])).reshape(3, -1)
            value = np.moveaxis(np.atleast_3d(values), 2, 0).ravel()
            columns = {"chain": chain, "draw": draw, "parameter": name, "label": labels[label]}
            parts.append(pd.DataFrame({**columns, "value": value}).astype({"label": object}))
        return pd.concat(parts, ignore_index=True)

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> "Posterior":
        """From one fit's rows, in any order. Labels come back sorted as text."""
        draws, labels = {}, {}
        for name, rows in table.groupby("parameter"):
            rows = rows.sort_values(["chain", "draw", "label"])
            shape = [rows.chain.nunique(), rows.draw.nunique()]
            if rows.label.notna().any():
                labels[str(name)] = list(rows.label.unique())
                shape.append(-1)
            draws[str(name)] = rows.value.to_numpy(float).reshape(shape)
        return cls(draws, labels)
