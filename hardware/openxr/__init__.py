"""Headsets, controllers and hands through OpenXR. The display borrows the connection."""
