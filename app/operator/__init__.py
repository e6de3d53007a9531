"""What looks after a kiosk: the PIN, the panel, the phone page, the logs and the supervisor."""
