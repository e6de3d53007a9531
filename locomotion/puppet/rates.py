"""Timings that the technique keeps, and that a practised puppeteer has learnt."""

# How long fingers rest before a wrist counts: in s, and as a share of a step.
REST_SECONDS, REST_SHARE = 0.16, 0.7
PINCH_SECONDS = 0.25  # before the size changes
GROWTH = 0.8  # 1/s
FOLLOW_SECONDS = 0.35  # of holding, after which the stand follows
