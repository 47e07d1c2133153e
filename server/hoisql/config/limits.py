"""The fixed limits on what a user hands in. docs/configuration.md states them."""

# In characters.
MAX_QUESTION = 2000
MAX_EVIDENCE = 20_000
MAX_EXAMPLE_SQL = 50_000
MAX_COMPLETED_STATEMENT = 100_000
MAX_CHECKED_STATEMENT = 200_000
MAX_RUN_STATEMENT = 2_000_000
MAX_CHECKED_DOCUMENT = 2_000_000
"""A longer file is a dump, which would take minutes to check after each keystroke."""

MAX_NESTING = 64
"""Levels of parentheses."""

MAX_CONFIG_MEGABYTES = 1
MAX_INPUT_MEGABYTES = 200
"""For a file of SQL or of examples."""
