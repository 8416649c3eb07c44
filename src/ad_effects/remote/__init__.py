"""Runs the package's Python models for a warehouse that cannot run them itself."""
