"""A campaign's creatives: what each does, what it costs, and how much of it may be served."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ad_effects.adstock.posterior import Posterior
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
        ads = posterior.with_creatives(list(listed.index), seed).ads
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
