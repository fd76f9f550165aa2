"""Co-occurrence counts, their weightings and their factorisation."""
