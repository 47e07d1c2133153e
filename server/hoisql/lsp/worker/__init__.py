"""A process for models and index builds, which the server can kill."""
