"""The shape of a query, and how to foresee it from the wording of a question."""
