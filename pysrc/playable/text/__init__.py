"""From bytes to tokens and back, and the checkers for lists, code and JSON."""
