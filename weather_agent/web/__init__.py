"""The chat page, and what the two agent servers need in order to serve it."""
