"""CHESS's fine-tuning: teaches a model the prompts of generation, imperfect pruning included."""
