"""Routes that manage models."""
