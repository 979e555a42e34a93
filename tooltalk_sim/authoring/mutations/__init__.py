"""Small changes to a reference whose verdict is known beforehand, for measuring the scorer."""
