"""What is done with the rows of a query: exact text, a chart, and export."""
