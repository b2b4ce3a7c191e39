"""Finding a document's counterpart among a stage's texts, for the `linking` and `indistinguishability` groups."""
