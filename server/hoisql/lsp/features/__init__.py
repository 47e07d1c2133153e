"""A file for each thing that the editor can ask."""
