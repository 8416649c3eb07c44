"""The likelihood with the five user effects integrated out, and its gradient."""
