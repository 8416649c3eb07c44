"""Whether targeting is worth its price: what SQL has no closed form for, and a simulator."""

from ad_effects.targeting.simulation import SimulatedExperiments, simulate_experiments

__all__ = ["SimulatedExperiments", "simulate_experiments"]
