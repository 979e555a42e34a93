"""Loads and scores the published ToolTalk benchmark."""
