"""The agents that answer a prompt: an endpoint, the embedded model, a script or a user's function."""
