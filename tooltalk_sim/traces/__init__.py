"""Turns the messages, calls and logs of other programs into our calls and dialogues."""
