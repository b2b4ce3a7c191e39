# A small local sender on four starter scenarios of each context. It needs no key and no file.
# docs/findings.md reports it.

output: ../results/starter-probe

llms:
  smol: {provider: local, model: HuggingFaceTB/SmolLM2-360M-Instruct}

probe:
  scenarios: {starter: {preset: starter, limit: 36}}
  senders: [smol]
  strategies: [none, suppress, generalize, pseudonymize]
  reply_tokens: 32
