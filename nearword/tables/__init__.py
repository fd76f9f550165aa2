"""CSV, JSON Lines and Parquet as batches of Arrow columns, each of strings or of lists of strings."""
