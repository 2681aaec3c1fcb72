"""From phrases for days and hours to a period."""
