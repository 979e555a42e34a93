"""Reads conversations, worlds and decision rows from files, and runs their references."""
