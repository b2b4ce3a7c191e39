vectors:
  source: vectors.txt
datasets:
  notes:
    path: notes.csv
    text: body
    id: id
    author: writer
    label: mood
mechanisms:
  cmp:
    epsilons:
    - 4
score:
  metrics:
  - recovery
release:
  name: spring
  dataset: notes
  mechanism: cmp
  document_epsilon: 26
  max_token_epsilon: 2
  pilot: 10
  weights:
    token_recovery: -1
  columns:
  - mood
