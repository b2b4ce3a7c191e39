"""The built-in word mechanisms, one a file."""
