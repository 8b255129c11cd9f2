"""Sweeps questions for faults, and measures how fairly they mark simulated students."""
