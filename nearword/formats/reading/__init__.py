"""Vector files in."""
