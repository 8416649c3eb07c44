"""A campaign's creatives: what each does, what it costs, and how much of it may be served."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.settings import Priors
from ad_effects.adstock.wearout import AdParameters


@dataclass(frozen=True)
class Lineup:
    """Arrays hold one value for each creative, in the order of `creative_ids`."""

    creative_ids: Sequence[str]
    ads: AdParameters
    """Posterior draws."""
    is_active: np.ndarray
    max_share: np.ndarray
    price: np.ndarray
    """Of one impression; NaN where it is not known."""
    surcharge: np.ndarray
    """The effect that would just pay for what a creative costs above the cheapest."""

    @classmethod
    def build(
        cls,
        posterior: Posterior,
        creatives: pd.DataFrame | None = None,
        *,
        weekly_value: float = np.nan,
        seed: int = 0,
    ) -> Self:
        """`creatives` has creative_id and any of is_active, max_share, cpm and usual_cpm.

        `usual_cpm` stands in for a missing `cpm` as the price, but has no say in the choice.
        `weekly_value` is what the average user's visits and conversions are worth in a week.
        Without it a price cannot be set against an effect, and prices do not sway the choice.
        """
        if creatives is None:
            creatives = pd.DataFrame({"creative_id": posterior.creative_ids})
        listed = creatives.set_index("creative_id").sort_index()
        listed = listed.reindex(columns=["is_active", "max_share", "cpm", "usual_cpm"]).astype(
            float
        )
        ads = with_creatives(posterior, list(listed.index), seed).ads
        is_active, cpm = listed.is_active.to_numpy() != 0, listed.cpm
        surcharge = np.zeros(len(listed))
        if weekly_value > 0 and cpm[is_active].notna().any():
            # A unit of effect raises visits by about their own number, in each week that it lasts.
            effect_value = weekly_value / (1 - ads.carryover.mean())
            extra = cpm.fillna(cpm[is_active].mean()) - cpm[is_active].min()
            surcharge = extra.to_numpy() / 1000 / effect_value
        price = cpm.fillna(listed.usual_cpm).to_numpy() / 1000
        max_share = listed.max_share.fillna(1).to_numpy()
        return cls(list(listed.index), ads, is_active, max_share, price, surcharge)

    @property
    def draws(self) -> int:
        return len(self.ads.carryover)

    @property
    def can_serve(self) -> np.ndarray:
        return self.is_active & (self.max_share > 0)

    def with_draws(self, draws: np.ndarray) -> Self:
        return replace(self, ads=AdParameters(*(values[draws] for values in self.ads)))

    def point(self, draw: int) -> AdParameters:
        return AdParameters(*(values[draw] for values in self.ads))


def with_creatives(posterior: Posterior, creative_ids: Sequence[str], seed: int) -> Posterior:
    """The posterior for just these creatives. One that the fit never saw gets the population's."""
    draws = posterior.draws
    shape = next(iter(draws.values())).shape[:2]
    fitted = list(posterior.labels.get("creative_effect", []))
    known = {label: draws["creative_effect"][..., i] for i, label in enumerate(fitted)}
    if not known and len(creative_ids) == 1:
        known = {creative_ids[0]: np.zeros(shape)}

    def from_population(creative_id: str) -> np.ndarray:
        rng = np.random.default_rng([seed, zlib.crc32(creative_id.encode())])
        # A fit of one creative has learnt nothing of how creatives differ.
        sd = draws.get("creative_effect_sd", np.exp(Priors.creative_effect_sd.mean))
        return draws.get("creative_effect_mean", 0.0) + sd * rng.standard_normal(shape)

    effects = [known[c] if c in known else from_population(c) for c in creative_ids]
    return Posterior(
        {**draws, "creative_effect": np.stack(effects, axis=-1)},
        {**posterior.labels, "creative_effect": list(creative_ids)},
    )
