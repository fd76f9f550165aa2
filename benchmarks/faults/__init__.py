"""A seeded run of faults under mixed load, and the audit of what it leaves."""
