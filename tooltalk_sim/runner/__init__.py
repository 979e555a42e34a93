"""Makes runs: plays or reads attempts, scores them, and compares the results."""
