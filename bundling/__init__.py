"""Makes the standalone bundles; see docs/building.md. It is not shipped."""
