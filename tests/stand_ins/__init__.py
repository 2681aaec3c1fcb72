"""Loopback servers that play the far end of the wire. All their weather is made up."""
