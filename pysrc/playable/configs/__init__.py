"""From a pasted config to its effective settings and findings. It is parsed, never run."""
