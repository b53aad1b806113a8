"""Scoring summaries, and comparing the systems that make them."""
