"""Questions to `kg.questions`. `questions` is the way in."""
