"""Models over time: continuing, aligning, and measuring what moved."""
