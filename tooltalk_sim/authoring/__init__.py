"""Helps to write tools and conversations, and finds the mistakes in them."""
