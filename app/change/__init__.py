"""Continuing, aligning and comparing models, and timelines."""
