"""Documents in: users' files, presets and the split."""
