"""The truth behind a simulated campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from ad_effects.adstock.wearout import AdParameters

# Medians from Tables 9 and 10 of Braun and Moe (2013), and impression counts from their Table 3.
PAPER_ADS = AdParameters(
    campaign_effect=0.747,
    creative_effect=(0.543, 0.454, 0.507, 0.436, 0.511, 0.336, 0.789, 0.774, -0.103),
    carryover=0.374,
    campaign_retention=0.222,
    creative_retention=0.597,
    campaign_restoration=0.028,
    creative_restoration=0.096,
)
PAPER_ROTATION = (692, 13078, 4809, 3667, 325, 135, 327, 126, 46)


class Behaviour(NamedTuple):
    """Ways in which real logs depart from the paper's model. All are off by default."""

    retargeted_ads_per_week: float = 0.0
    """Extra impressions a week for a recent visitor."""
    retargeting_multiplier: float = 1.0
    """What a recent visit multiplies a user's own ad rate by."""
    retargeting_days: float = 14.0
    retargeting_match_rate: float = 1.0
    """The share of visitors whom the retargeter can find."""
    visitor_creative: int = -1
    """The index of the one creative that past visitors are shown, or -1 for the rotation."""
    return_effect: float = 0.0
    """What a visit adds to the log visit rate, before it fades."""
    return_days: float = 3.0
    """The time in which the return effect falls to 1/e."""
    weekly_noise_sd: float = 0.0
    """Overdispersion: the sd of a shock to each user's log visit rate in each week."""
    cookie_loss_per_week: float = 0.0
    """The chance each week that a person goes on under a new id."""
    holdout_share: float = 0.0
    """The share of people randomised to see no ads."""
    repeat_share: float = 0.0
    """The chance that an impression repeats the last creative, as on one placement."""


@dataclass(frozen=True, kw_only=True)
class World:
    """A campaign and its audience. The defaults have the shape of the paper's campaign.

    The five user effects are, in order: log ad rate, log visit rate (both weekly), logit
    conversion rate, and the sensitivities of visits and of conversions to the stock. Week effects
    and day weights repeat when the campaign outlasts them.
    """

    weeks: int = 10
    timing: Literal["event", "weekly"] = "event"
    ads: AdParameters = PAPER_ADS
    rotation: Sequence[float] = PAPER_ROTATION
    user_means: Sequence[float] = (-3.0, -3.0, 0.2, 1.0, 0.113)
    user_sds: Sequence[float] = (1.2, 0.6, 1.0, 0.2, 0.25)
    activity_correlation: float = 0.2
    """Between a user's ad rate and visit rate: activity bias."""
    never_exposed_share: float = 0.406
    never_visit_share: float = 0.156
    never_convert_share: float = 0.3
    impression_weeks: Sequence[float] = (0, 0.53, 1.09, 1.18, 1.59, 1.95, 1.83, 1.82, 1.69, 1.1)
    visit_weeks: Sequence[float] = (0, -0.2, -0.3, -0.56, -0.59, -0.64, -0.19, -0.06, -0.31, -0.3)
    conversion_weeks: Sequence[float] = (0, 0.13, -0.13, -0.22, -0.19, -0.22, 0.1, -0.03, -0.14, 0)
    impression_days: Sequence[float] = (1,)
    """Multipliers of the ad rate, day by day from the first Monday."""
    visit_days: Sequence[float] = (1,)
    behaviour: Behaviour = field(default_factory=Behaviour)

    def __post_init__(self) -> None:
        if len(self.rotation) != len(self.ads.creative_effect):
            raise ValueError("rotation and ads.creative_effect need one value for each creative.")
        if self.weeks < 1:
            raise ValueError("A campaign lasts at least one week.")

    @property
    def creative_ids(self) -> list[str]:
        count = len(self.rotation)
        return [chr(65 + i) if count <= 26 else f"C{i + 1:03}" for i in range(count)]

    @property
    def user_covariance(self) -> np.ndarray:
        correlation = np.eye(5)
        correlation[0, 1] = correlation[1, 0] = self.activity_correlation
        return correlation * np.outer(self.user_sds, self.user_sds)
