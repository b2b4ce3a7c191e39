# Word-level DP, DP-MLM, DP-Prompt, redaction and surrogates at about the same utility, sized for two cores.
# docs/findings.md reports it, and says what the files in raw/ are. cut_short.py makes the two short corpora.

output: ../results/mail-and-reviews
vectors: {source: raw/glove-840b-34k.txt.gz}

datasets:
  mail: {path: raw/mail-short.csv, id: id, author: author, top_authors: 5, limit: 200, folds: 5, private: true}
  reviews: {path: raw/reviews-short.csv, id: id, author: author, limit: 200, folds: 5}

# Each ε is for one token or draw. A trial on 20 texts chose them, to keep about as much similarity as `redact` does.
mechanisms:
  santext_plus: {epsilons: [3], budgets: [unbounded]}
  cmp: {epsilons: [16, 18], budgets: [unbounded]}
  dp_mlm: {epsilons: [250], budgets: [unbounded]}
  dp_prompt: {epsilons: [45, 50], budgets: [unbounded], max_tokens: 48}
  redact: {}
  surrogate: {}

llms:
  smol:
    provider: local
    model: HuggingFaceTB/SmolLM3-3B
    template_options: {enable_thinking: false}
    precision: int8

reconstructors:
  bayes: {kind: bayes}
  smol: {llm: smol, sample: 12, example_tokens: 40}

exclude:   # To save time.
  - {mechanism: cmp, epsilon: 16, reconstructor: smol}
  - {mechanism: dp_prompt, epsilon: 45, reconstructor: smol}
  - {dataset: mail, mechanism: [redact, surrogate], reconstructor: smol}

score:
  metrics: [attack, similarity, linking, recovery, identifiers]

report: {examples: 0}
