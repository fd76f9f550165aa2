"""The route that places words on a plane."""
