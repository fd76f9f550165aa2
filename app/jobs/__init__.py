"""Routes for jobs, and what the routes that start one share."""
