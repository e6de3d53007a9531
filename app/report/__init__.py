"""The report: one HTML page of a kiosk's visits, study results and usage, and the same as CSV."""
