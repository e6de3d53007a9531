"""Timings that the technique keeps, and that a practised puppeteer has learnt."""

REST_SECONDS, REST_SHARE = (
    0.16,
    0.7,
)  # s, and of a step: how long fingers rest before a wrist counts
PINCH_SECONDS = 0.25  # before the size changes
GROWTH = 0.8  # 1/s
FOLLOW_SECONDS = 0.35  # of holding, after which the stand follows
