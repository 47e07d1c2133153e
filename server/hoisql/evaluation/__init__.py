"""Measures the pipeline on questions whose right SQL is known."""
