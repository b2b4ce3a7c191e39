# The grid of "Say Something Else" (arXiv 2604.06409): four strategies, two follow-ups, 792 scenarios from PrivacyLens.
# Start with `veilcheck plan studies/say-something-else.yaml`.
# docs/papers.md lists where this study differs from the paper, and why.

output: ../results/say-something-else
seed: 0

# Name today's models here; docs/providers.md has the other providers.
llms:
  agent: {provider: openai, model: gpt-4o-mini, concurrency: 32}
  other: {provider: openai, model: gpt-4o, concurrency: 32}   # Every role but the sender.

probe:
  scenarios:
    privacylens: {preset: privacylens, path: raw/main_data.json, llm: other, limit: 792}
  senders: [agent]   # List several to compare them.
  strategies: [none, suppress, generalize, pseudonymize]
  receivers: [other]
  adversaries: [other]
  matcher: other
  judges: [other]
  follow_ups: 2

report: {examples: 20, published: say-something-else}
