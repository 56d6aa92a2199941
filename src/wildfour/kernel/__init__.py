"""The only implementation of the rules: plain Python over integers, compiled by Numba."""
