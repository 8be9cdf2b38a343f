"""A person's check of how a run's replies were read."""
