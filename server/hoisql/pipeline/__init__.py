"""From a grounded question to a checked query: prompts, candidates, revision and voting."""
