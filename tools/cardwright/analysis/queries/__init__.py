"""Questions about many cards at once: census, support and the ratchet."""
