# A synthetic corpus beside word-level DP and DP-Prompt, sized for two cores. docs/findings.md reports it.
# all_passages.py writes its corpus.

output: ../results/synthetic
vectors: {source: raw/glove-840b-34k.txt.gz}

datasets:
  speeches: {path: raw/speeches.csv, id: id, author: author, label: label, test_share: 0.2, private: false}
  sample: {path: raw/speeches.csv, id: id, author: author, label: label, limit: 150, folds: 5, private: false}

mechanisms:
  dp_synthetic:
    epsilons: [4]
    llm: smol
    labels: [Democratic, Republican]
    description: a passage of a State of the Union address
  cmp: {epsilons: [16], budgets: [unbounded]}
  dp_prompt: {epsilons: [50], budgets: [unbounded], max_tokens: 80}

llms:
  smol: {provider: local, model: HuggingFaceTB/SmolLM2-360M-Instruct, precision: int8, batch_size: 64}

exclude:   # DP-Prompt is too slow for the whole corpus.
  - {dataset: speeches, mechanism: dp_prompt}
  - {dataset: sample, mechanism: [dp_synthetic, cmp]}

score:
  metrics: [attack, utility, linking, recovery, identifiers, perplexity]
  sample: {identifiers: 50, perplexity: 100}
