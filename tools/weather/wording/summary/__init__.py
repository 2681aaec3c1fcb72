"""The weather in whole sentences, beginning with what was asked. `compose.py` picks a statement for each topic."""
