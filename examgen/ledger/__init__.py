"""The one store of marks: who handed in what, what it was marked, and what a person decided."""
