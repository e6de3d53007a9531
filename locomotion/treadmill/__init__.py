"""The technique `treadmill`: it steers a belt so that the walker stays in the middle of it."""
