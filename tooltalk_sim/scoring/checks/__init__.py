"""The checks. Each takes a `CheckContext`, and yields a `Failure` for each thing that went wrong."""
