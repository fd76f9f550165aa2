"""From an upload to the files in it, and from their bytes to text."""
