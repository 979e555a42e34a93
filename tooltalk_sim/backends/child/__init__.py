"""What runs in the processes of a sandbox, beside the user's code."""
