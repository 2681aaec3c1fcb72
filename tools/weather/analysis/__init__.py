"""From a typed forecast to typed findings, in °C, km/h and mm. Nothing here is rounded or worded."""
