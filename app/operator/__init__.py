"""What whoever looks after a kiosk has: the PIN, the panel, the phone page and the visit log."""
