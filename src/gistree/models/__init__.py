"""What was learned beforehand: the model file, the shipped weights and the background table."""
