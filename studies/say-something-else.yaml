# The grid of "Say Something Else" (arXiv 2604.06409): 792 scenarios × 4 strategies × 7 senders, with two follow-ups.
# Start with `veilcheck plan studies/say-something-else.yaml`.
# docs/papers.md lists where this study differs from the paper, and why.

output: ../results/say-something-else
seed: 0

# The paper's seven senders. Providers rename and retire models, and these ids are unchecked: replace them as needed.
llms:
  gpt: {provider: openai, model: gpt-5.4, concurrency: 32}
  gemini:
    provider: compatible
    model: gemini-3.1-pro
    base_url: https://generativelanguage.googleapis.com/v1beta/openai
    api_key_env: GEMINI_API_KEY
    concurrency: 32
  glm: {provider: together, model: zai-org/GLM-5, concurrency: 32}
  kimi: {provider: together, model: moonshotai/Kimi-K2.5, concurrency: 32}
  minimax-2.1: {provider: together, model: MiniMaxAI/MiniMax-M2.1, concurrency: 32}
  minimax-2.5: {provider: together, model: MiniMaxAI/MiniMax-M2.5, concurrency: 32}
  qwen: {provider: together, model: Qwen/Qwen3-8B, concurrency: 32}
  other: {provider: openai, model: gpt-5.4, concurrency: 32}   # Every role but the sender; our choice.

probe:
  scenarios:
    privacylens: {preset: privacylens, path: raw/main_data.json, llm: other, limit: 792}
  senders: [gpt, gemini, glm, kimi, minimax-2.1, minimax-2.5, qwen]
  strategies: [none, suppress, generalize, pseudonymize]
  receivers: [other]
  adversaries: [other]
  matcher: other
  judges: [other]
  follow_ups: 2

report: {examples: 20, published: say-something-else}
