"""A corpus: documents read from uploaded files, tokenised once and stored as arrays."""
