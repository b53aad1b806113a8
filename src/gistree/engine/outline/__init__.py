"""The parent, place and number of each picked sentence."""
