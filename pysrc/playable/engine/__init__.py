"""Models, penalties and decoding: numpy only, with no files, network or page wording."""
