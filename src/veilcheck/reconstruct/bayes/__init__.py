"""The Bayes attacker: posterior ∝ language prior × Π P(output | input)."""
