"""Everything that outlives a process: the database, the job queue and the stored folders. All SQL is here."""
