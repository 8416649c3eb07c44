"""The effect of one impression, equations 2 and 3.

Both functions are plain arithmetic, so they take numbers, NumPy arrays and PyTensor variables
alike, and numba can compile them.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable


class AdParameters(NamedTuple):
    """The parameters of equations 1 to 3. Each is a number or an array of draws."""

    campaign_effect: Any
    """AD: what any ad of the campaign adds to the log visit rate, when fresh."""
    creative_effect: Any
    """C: what each creative adds on top, with creatives on the last axis."""
    carryover: Any
    """Alpha: the share of the stock that is kept from one week to the next."""
    campaign_retention: Any
    """Delta 1: the share of the campaign effect that survives each impression."""
    creative_retention: Any
    """Delta 2: the share of a creative's effect that survives each impression of it."""
    campaign_restoration: Any
    """Rho 1: how fast a pause in the campaign undoes its wearout."""
    creative_restoration: Any
    """Rho 2: how fast a pause in a creative undoes its wearout."""

    def scaled(self, factor: float) -> "AdParameters":
        """The same dynamics, with every effect multiplied by `factor`."""
        return self._replace(
            campaign_effect=factor * self.campaign_effect,
            creative_effect=np.multiply(factor, self.creative_effect),
        )


@register_jitable
def freshness(retention: Any, restoration: Any, seen: Any, gap: Any) -> Any:
    """The share of an effect left after `seen` impressions, the last of them `gap` weeks ago."""
    return 1 - (1 - retention**seen) / (1 + restoration * gap)


@register_jitable
def impression_effect(
    ads: AdParameters,
    creative_effect: Any,
    campaign_seen: Any,
    campaign_gap: Any,
    creative_seen: Any,
    creative_gap: Any,
) -> Any:
    """What an impression adds to the stock, given the impressions before it."""
    campaign = freshness(
        ads.campaign_retention, ads.campaign_restoration, campaign_seen, campaign_gap
    )
    creative = freshness(
        ads.creative_retention, ads.creative_restoration, creative_seen, creative_gap
    )
    return ads.campaign_effect * campaign + creative_effect * creative
