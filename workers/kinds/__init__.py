"""A module for each kind of job. `workers.run.Kind` says what one holds."""
