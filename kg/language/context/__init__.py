"""What the reader remembers of a story, and how a phrase finds its entity there."""
