"""One reader for each kind of file. Each yields a place and the values found there."""
