"""Turns the JSON of parcurve-bench into one HTML page."""
