"""Commands for a checkout only: the tests and the benchmarks."""
