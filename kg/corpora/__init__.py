"""Corpora: files of stories, and the story generator."""
