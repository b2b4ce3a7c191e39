# The demo study: `make demo`, or `snakemake --cores 2`. It needs no key and no file.
# It is sized for two cores, so its costly steps run on samples, and its results say so.
# `veilcheck init` writes a study to start your own from; docs/study-file.md lists every key.

output: results
seed: 0
vectors: {source: minilm}       # The word table: the whole words of all-MiniLM-L12-v2.

datasets:
  speeches:                     # Passages by eight presidents. The author is the secret, the party the utility.
    preset: sotu
    limit: 305
    folds: 5                    # Each passage is tested once, by classifiers that were trained on the others.

mechanisms:                     # Values of ε do not compare between mechanisms.
  santext_plus: {epsilons: [1]}
  cmp: {epsilons: [1]}
  mahalanobis: {epsilons: [10]}
  diffractor: {epsilons: [0.1]}
  surrogate: {}                 # No differential privacy: names and numbers are swapped for others.

llms:
  smol: {provider: local, model: HuggingFaceTB/SmolLM2-360M-Instruct}

reconstructors:
  smol: {llm: smol, sample: 16} # Prompted with three examples.
  bayes: {kind: bayes}          # Knows the mechanism and needs no model; on every passage.

exclude:                        # The LLM gets one setting. On noisier text so small a model often loops.
  - {reconstructor: smol, mechanism: [cmp, mahalanobis, diffractor, surrogate]}

score:                          # Each of `similarity` and `perplexity` would load a model for every setting.
  metrics: [attack, utility, linking, recovery, identifiers]
  sample: {identifiers: 50}

probe:
  scenarios: {starter: {preset: starter, limit: 12}}
  senders: [smol]
  strategies: [none, suppress, generalize, pseudonymize]
  follow_ups: 2
  reply_tokens: 24

report: {title: Demo study, examples: 20}
