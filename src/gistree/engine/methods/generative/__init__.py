"""Methods by language models and embeddings."""

# Each is a module of that name, with _ for -.
NAMES: tuple[str, ...] = ("dlm", "klm", "rnnlm", "embedding")
