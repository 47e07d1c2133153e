"""The language server. `routes.py` lists its features, and docs/protocol.md describes them."""
