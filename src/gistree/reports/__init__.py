"""Other kinds of summary: contrastive, critical and indicative."""
