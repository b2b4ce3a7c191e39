# A veilcheck study. It runs as it is, with no key and no file:  veilcheck run study.yaml
# Relative paths start at this file's folder. docs/study-file.md lists every key.

output: results   # It will hold the original text, so only you can read it, and git ignores it.
seed: 0           # Whoever knows a seed can undo its noise. To publish text, use `veilcheck release`.

datasets:
  speeches: {preset: sotu}
  # Your own corpus. Only `text` is required; `author` gives the attack, and `label` the utility.
  # reviews: {path: reviews.csv, text: body, author: user, label: stars}

mechanisms:       # A lower ε means more noise. Values do not compare between mechanisms.
  cmp: {epsilons: [10, 20]}
  diffractor: {epsilons: [0.5]}

reconstructors:   # Attackers that try to restore the text.
  bayes: {kind: bayes}
  # smol: {llm: smol, sample: 8}

score:
  metrics: [attack, utility, linking, recovery]   # Also: similarity, indistinguishability, perplexity, identifiers, attributes.

# protect: [words, authors, linking]   # What the verdict rests on. By default also identifiers and attributes.

# llms:
#   smol: {provider: local, model: HuggingFaceTB/SmolLM2-360M-Instruct}

# probe:          # An agent keeps a secret under follow-up questions.
#   scenarios: {starter: {preset: starter, limit: 18}}
#   senders: [smol]
#   strategies: [none, suppress, generalize, pseudonymize]

# thresholds:     # `veilcheck run` exits 3 unless the whole interval is within the limit.
#   - {metric: attack_strongest_f1, where: {mechanism: cmp, epsilon: 10}, max: 0.5}
