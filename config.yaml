# The demo study: `make demo`, or `snakemake --cores 2`. It needs no key and no file.
# It is sized for two cores, so its costly steps run on samples, and its results say so.
# `veilcheck init` writes a study to start your own from; docs/study-file.md lists every key.

output: results
seed: 0
vectors: {source: minilm}       # The word table: the whole words of all-MiniLM-L12-v2.

datasets:
  speeches:                     # 600 passages by eight presidents. The author is the secret, the party the utility.
    preset: sotu
    folds: 5                    # Each passage is tested once, by classifiers that were trained on the others.

mechanisms:                     # A strict and a lenient ε each. Values do not compare between mechanisms.
  santext_plus: {epsilons: [1, 3]}
  cmp: {epsilons: [10, 20]}
  mahalanobis: {epsilons: [10, 20]}
  diffractor: {epsilons: [0.1, 1]}

llms:
  smol: {provider: local, model: HuggingFaceTB/SmolLM2-360M-Instruct}

reconstructors:
  smol: {llm: smol, sample: 4}  # Prompted with three examples, on 4 test passages a cell.
  bayes: {kind: bayes}          # Knows the mechanism and needs no model; on every passage.

score:
  metrics: [attack, utility, similarity, indistinguishability, linking, perplexity, recovery, identifiers]
  sample: {similarity: 30, indistinguishability: 30, perplexity: 8, identifiers: 30}

probe:
  scenarios: {starter: {preset: starter, limit: 18}}
  senders: [smol]
  strategies: [none, suppress, generalize, pseudonymize]
  follow_ups: 2
  reply_tokens: 24

report: {title: Demo study, examples: 20}
