"""A module for each kind of job. `workers.run.Kind` says what one holds."""

# A child for each lane, so that an upload never waits behind hours of training.
LANES = (
    ("ingest", "import_model", "phrases", "lexicon", "encoder", "dataset", "evaluate"),
    ("train", "retrofit", "continue_model", "align", "timeline"),
    ("sweep",),  # only waits for the jobs that it has queued
)
