"""Reads traces, whose spans each record one request to a model or one run of a tool."""
