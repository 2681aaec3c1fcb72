"""The weather assistant."""
