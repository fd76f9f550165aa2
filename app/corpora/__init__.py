"""Routes for corpora."""
