"""An agent behind an OpenAI-compatible HTTP endpoint."""
