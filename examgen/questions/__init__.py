"""A question is a graph of steps. This package declares, evaluates, screens and finds them."""
