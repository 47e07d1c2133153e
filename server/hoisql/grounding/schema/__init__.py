"""Ranks tables and columns for a question, with no language model."""
