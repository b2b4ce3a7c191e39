"""The built-in document mechanisms, one a file."""
