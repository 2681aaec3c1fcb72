"""Official warnings: one file for each service."""
