"""The true response rates behind the simulated experiments."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

# A 2x2 of rates is indexed [saw_ad, is_targeted].
Rates = NDArray[np.float64]

CATEGORIES = (
    *("cards", "insurance", "college", "laptops", "movies", "travel", "autos", "pets"),
    *("phones", "fitness", "grocery", "games", "mortgage", "beauty", "music", "garden"),
)


def rates(*, baseline: float, selection: float, effect_rest: float, effect_segment: float) -> Rates:
    """A 2x2 in which the segment responds `selection` times as often without the ad."""
    control = np.array([baseline, baseline * selection])
    return np.array([control, control + np.array([effect_rest, effect_segment])])


@dataclass(frozen=True)
class Advertiser:
    """One campaign: its arm, the segment it would buy, and how people respond to it."""

    arm: str
    segment: str
    outcomes: dict[str, Rates] = field(default_factory=dict)
    ctr: float = 0.0
    # How many times as often the segment clicks on any ad, and on top of that on this one.
    clickiness: float = 1.0
    interest: float = 1.0

    def click_rates(self, placebo: "Advertiser") -> Rates:
        return np.array(
            [
                [placebo.ctr, placebo.ctr * self.clickiness],
                [self.ctr, self.ctr * self.clickiness * self.interest],
            ]
        )


def draw_advertiser(rng: np.random.Generator, category: str, *, scale: float) -> Advertiser:
    """A campaign in which brand interest drives clicks. `scale` 1 gives the paper's rates."""
    brand_selection = rng.uniform(2, 9)
    brand_rate, category_rate = scale * rng.uniform([1e-4, 2e-4], [3e-4, 4e-4])
    brand = rates(
        baseline=brand_rate,
        selection=brand_selection,
        effect_rest=brand_rate * rng.uniform(0.2, 0.6),
        effect_segment=brand_rate * brand_selection * rng.uniform(0, 0.9),
    )
    searches = rates(
        baseline=category_rate, selection=rng.uniform(4, 12), effect_rest=0, effect_segment=0
    )
    return Advertiser(
        arm=f"{category}_ad",
        segment=category,
        outcomes={f"{category}_brand": brand, f"{category}_search": searches},
        ctr=min(scale, 3) * rng.uniform(1e-3, 2e-3),
        clickiness=rng.uniform(1, 1.4),
        interest=float(np.exp(0.2 * brand_selection + rng.normal(0, 0.15))),
    )


# A segment in which the ad works, and one that only looks good because it buys anyway.
HOLDOUTS = {
    "spring": Advertiser(
        arm="ad",
        segment="runners",
        outcomes={
            "purchase": rates(baseline=0.03, selection=3, effect_rest=0.006, effect_segment=0.13)
        },
    ),
    "retarget": Advertiser(
        arm="ad",
        segment="past_buyers",
        outcomes={
            "purchase": rates(baseline=0.02, selection=9, effect_rest=0.03, effect_segment=0.03)
        },
    ),
}
