# The first paper's similarity of sanitized Enron mail, on a sample. docs/papers.md sets it beside the paper's figures.
# docs/findings.md says what the files in raw/ are.

output: ../results/enron-similarity
vectors: {source: raw/glove-840b-34k.txt.gz}

datasets:
  enron: {path: raw/enron_sent_top28.jsonl, id: id, author: author, limit: 300}

mechanisms:
  santext_plus:
    epsilons: [1, 2, 3]
    coverage: paper
    vectors: {source: raw/glove-840b-34k.txt.gz, vocabulary: raw/sst2_train_word_counts.tsv}
    frequencies: raw/sst2_train_word_counts.tsv
  santext_plus_whole_table:
    kind: santext_plus
    epsilons: [1, 2, 3]
    coverage: paper
    frequencies: raw/sst2_train_word_counts.tsv
  cmp: {epsilons: [1, 10, 20], coverage: paper}
  mahalanobis: {epsilons: [1, 10, 20], coverage: paper, lambda: 0.2}
  diffractor: {epsilons: [0.1, 1, 2], coverage: paper}

score: {metrics: [similarity], embeddings: [truncated]}
report: {examples: 0}
