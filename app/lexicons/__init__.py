"""Routes for lexicons."""
