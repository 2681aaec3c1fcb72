"""The built-in planner: rules and tables that stand in for a model when none is configured."""

PLANNER = "built-in-planner"
"""The `model_name` of its replies."""
