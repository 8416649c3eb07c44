"""What follows from a fit: predictions, incremental outcomes, curves and rival models."""
