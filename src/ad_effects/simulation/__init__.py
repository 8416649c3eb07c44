"""Simulated ad campaigns whose true effects are known."""

from ad_effects.simulation.campaign import SimulatedCampaign, simulate_campaign
from ad_effects.simulation.world import Behaviour, World

__all__ = ["Behaviour", "SimulatedCampaign", "World", "simulate_campaign"]
