"""The vector files that other tools read and write."""
