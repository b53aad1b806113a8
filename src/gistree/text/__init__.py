"""Documents to sentences, words and ids, once, for every method to share."""
