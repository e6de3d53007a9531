"""The report: one HTML page of study results and usage, and the same as CSV."""
