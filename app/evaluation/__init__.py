"""Datasets, evaluations and sweeps."""
