"""Marks a problem as a teacher would: following through, and naming the mistake."""
