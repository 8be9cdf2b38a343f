"""Request → Reply, for every kind of model."""
