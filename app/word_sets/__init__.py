"""Routes for stored word sets, and their use as filters."""
