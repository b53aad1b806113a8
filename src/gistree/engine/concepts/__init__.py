"""What the documents are about: concepts, and the hierarchy among them."""
