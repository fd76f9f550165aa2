"""What every Numba kernel builds on: compiler options, vector registers, random numbers."""
