"""The question bank: a folder a topic, and in it a folder a question."""
