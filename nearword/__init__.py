"""Word vectors as a library: arrays in, arrays out. No web and no database."""

__version__ = "0.3.0"
