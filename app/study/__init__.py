"""The locomotion study: its plan, its procedure and its log."""
