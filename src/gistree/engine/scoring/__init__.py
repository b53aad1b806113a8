"""How much a concept or a sentence matters."""
