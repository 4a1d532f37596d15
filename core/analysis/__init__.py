"""From a melody to its melodic and rhythmic coherence structures."""
