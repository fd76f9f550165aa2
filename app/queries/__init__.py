"""Routes that ask a model something."""
