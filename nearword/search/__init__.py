"""Nearest neighbours, exact and indexed."""
