"""API keys: what each route needs, and the check of every request."""
