"""A class: from a roster to personal sheets, and from their answers to a gradebook."""
