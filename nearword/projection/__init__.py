"""Pictures of vectors: two coordinates for each word."""
