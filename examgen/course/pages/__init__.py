"""The served course's web pages, around those of practice."""
