"""Which sentences to take."""
