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
  - attack
  - utility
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
  reconstructors:
  - mend
llms:
  helper:
    provider: compatible
    model: m
    base_url: http://127.0.0.1:39005/v1
    retries: 0
reconstructors:
  mend:
    llm: helper
probe:
  scenarios:
    starter:
      preset: starter
      limit: 2
  senders:
  - helper
  strategies:
  - suppress
  control: false
