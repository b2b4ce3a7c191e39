# Sanitized text against the Bayes attacker and a small local LLM, sampled for two cores.
# docs/findings.md says what the files in raw/ are.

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
  smol: {llm: smol, sample: 12}
  smol_long: {llm: smol, sample: 6}   # Reviews are several times as long as mails.

exclude:
  - {dataset: reviews, mechanism: [cmp_paper, diffractor_paper]}
  - {dataset: reviews, reconstructor: smol}
  - {dataset: enron, reconstructor: smol_long}
  - {mechanism: [cmp_paper, diffractor_paper], reconstructor: smol}

score:
  metrics: [attack, utility, similarity, linking, recovery, identifiers]
  sample: {similarity: 30, identifiers: 60}

report: {examples: 0}
