"""A model version: an immutable folder of words and matrices."""
