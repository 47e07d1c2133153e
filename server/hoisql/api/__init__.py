"""The facade: the Python API, which every front end calls."""
