"""Recordings: recognition, acoustic features and clips."""
