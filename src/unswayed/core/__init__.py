"""The types that every package shares: items, messages, requests, replies and errors."""
