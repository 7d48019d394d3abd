"""Real language models: their files, their tokenizers, and recordings of their runs."""
