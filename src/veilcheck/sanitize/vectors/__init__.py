"""Public tables of word vectors, and exact search in them."""
