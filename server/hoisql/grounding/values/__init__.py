"""From the words of a question to the stored values that they mean."""

from hoisql.grounding.values.finder import ValueFinder

__all__ = ["ValueFinder"]
