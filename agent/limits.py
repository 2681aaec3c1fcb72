"""The limits that are not settings. docs/reliability.md explains each."""

QUESTION_CHARACTERS = 100_000
RESULT_CHARACTERS = 16_000
CALLS_IN_A_STEP = 16
ATTEMPTS = 3
LONGEST_RETRY_WAIT = 60
