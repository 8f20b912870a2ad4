"""Corner sequences: which moves make them up, and what the book says of them."""
