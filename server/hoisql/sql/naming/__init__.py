"""Which name was meant by one that does not exist."""
