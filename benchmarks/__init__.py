"""Measurements, each run as `python -m benchmarks.<topic>`. Not installed."""
