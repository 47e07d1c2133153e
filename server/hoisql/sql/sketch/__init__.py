"""What is in scope at one place in a statement, read from its tokens alone.

A statement being typed seldom parses, so completion and hover cannot use sqlglot's tree. The
sketch never fails and never judges: `pieces` nests the tokens, `clauses` cuts them at keywords,
`blocks` gives each query its tables and columns, and `place` walks down to an offset.
"""
