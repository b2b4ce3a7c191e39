"""What each workflow rule does: read a cell's inputs, call one stage, write its result."""
