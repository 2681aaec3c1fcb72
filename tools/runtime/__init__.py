"""What any tool may use: its run's context and settings, time limits, secrets and languages."""
