"""Writes the edits that several kinds of fault need, and applies fixes in turn."""
