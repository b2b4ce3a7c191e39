"""New texts from a summary of a corpus, with no pairs between the two."""
