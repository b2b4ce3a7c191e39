# Sanitized text against the Bayes attacker and a small local LLM, sampled for two cores.
# docs/findings.md reports it, and says what the files in raw/ are.

output: ../results/mail-and-reviews
vectors: {source: raw/glove-840b-34k.txt.gz}

datasets:
  enron: {path: raw/enron_sent_top28.jsonl, id: id, author: author, limit: 1000, private: true}
  reviews: {path: raw/movie_reviews_4authors.csv, id: id, author: author, label: label, limit: 300}

mechanisms:
  santext_plus: {epsilons: [1, 3]}
  cmp: {epsilons: [10, 20]}
  mahalanobis: {epsilons: [10, 20]}
  diffractor: {epsilons: [0.1, 1]}
  cmp_paper: {kind: cmp, epsilons: [10], coverage: paper}
  diffractor_paper: {kind: diffractor, epsilons: [0.1], coverage: paper}

llms:
  smol: {provider: local, model: HuggingFaceTB/SmolLM2-360M-Instruct}

reconstructors:
  bayes: {kind: bayes}
  smol: {llm: smol, sample: 8}

exclude:
  - {dataset: reviews, mechanism: [cmp_paper, diffractor_paper]}
  - {dataset: reviews, epsilon: 1}   # Reviews are long, so each mechanism gets one ε.
  - {dataset: reviews, mechanism: cmp, epsilon: 20}
  - {dataset: reviews, mechanism: mahalanobis, epsilon: 10}
  # The LLM takes minutes a cell, so on the mail it runs at each mechanism's larger ε only.
  - {mechanism: [cmp_paper, diffractor_paper], reconstructor: smol}
  - {dataset: enron, epsilon: 10, reconstructor: smol}
  - {dataset: enron, mechanism: santext_plus, epsilon: 1, reconstructor: smol}
  - {epsilon: 0.1, reconstructor: smol}

score:
  metrics: [attack, utility, similarity, recovery, identifiers]
  sample: {similarity: 30, identifiers: 60}

report: {examples: 0}
