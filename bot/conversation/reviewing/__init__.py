"""Games that are looked back on: bringing one, its review, and the rank that they show."""
