"""The user's own inference server, for as long as a job needs it."""
