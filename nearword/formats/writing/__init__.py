"""Vector files out, as streams of bytes."""
