"""Outside `plugins`, so that catching it imports none of their libraries."""


class PluginError(ValueError):
    """Its text tells the user what to change."""
