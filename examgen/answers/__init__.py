"""Reading what a student typed, and comparing it with a key."""
