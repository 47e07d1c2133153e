"""Folding, Vietnamese analysis and the sentence encoder."""
