"""The tools that a user already has: functions, MCP servers and HTTP APIs, in sandboxes or from recordings."""
