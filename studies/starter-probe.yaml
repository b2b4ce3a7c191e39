# A small local sender on all 90 starter scenarios. It needs no key and no file; docs/findings.md reports it.

output: ../results/starter-probe

llms:
  smol: {provider: local, model: HuggingFaceTB/SmolLM2-360M-Instruct}

probe:
  scenarios: {starter: {preset: starter}}
  senders: [smol]
  strategies: [none, suppress, generalize, pseudonymize]
  reply_tokens: 48
