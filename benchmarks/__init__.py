"""`python -m benchmarks NAME`. Each measures Gambol beside a baseline in the same run."""
