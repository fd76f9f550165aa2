"""Routes for contextual models."""
