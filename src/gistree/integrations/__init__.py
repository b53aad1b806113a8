"""Ways in from tools for language models. Each needs the extra of its name."""
