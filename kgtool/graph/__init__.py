"""Name resolution and the immutable wiki snapshot, with the views derived from it."""
