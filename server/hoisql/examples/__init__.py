"""Few-shot examples: the pool, the team's saved file, and the strategies that choose from them."""
