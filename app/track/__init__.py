"""The command `track`: live estimators, run over files."""
