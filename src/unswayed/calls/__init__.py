"""A model behind the store: hashing, merging, the budget, and waves of batches."""
