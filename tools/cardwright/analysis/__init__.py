"""Learning about an engine by playing many games on it, or by searching its cards."""
