"""Training a weakness away: the data, the adapter, and the proof on held-out items."""
