"""The turn loop as a working assistant, with a session for each user."""
