"""Reads one statement: its tree, its names and the engine's verdict on it."""
