"""Compilation with Numba. No other package imports Numba or llvmlite."""
