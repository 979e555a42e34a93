"""Makes small changes to a reference, each with a known verdict, to measure the scorer."""
