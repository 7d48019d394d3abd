"""Why language models loop, how a repetition penalty stops it, and what it breaks."""
