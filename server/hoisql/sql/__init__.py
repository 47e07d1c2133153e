"""SQL as text: statements and spans, checks and repairs, completion and hover."""
