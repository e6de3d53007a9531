"""Messages for whoever started the app. They go to stderr, which leaves stdout to results."""

import sys


def warn(text: str) -> None:
    print(f"gambol: {text}", file=sys.stderr)
