"""A folder for the PYTHONPATH of a sandbox that is on SQLite."""
