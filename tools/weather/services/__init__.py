"""One file for each outside service. Each turns its wire format into the types in `forecast`."""
