"""What lessons are made of: controls, figures, wording and the word inspector."""
