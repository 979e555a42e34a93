"""Reads the messages of each model API and framework into one kind of message."""
