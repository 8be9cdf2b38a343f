"""New sets for the infeasible probe, written by a model for the user's own domain."""
