# SmolLM3-3B as the agent on samples of PrivacyLens, where it calls tools, and of ConfAIde. It is its own reader.
# docs/findings.md reports it, and docs/scenarios.md says where the files in raw/ come from.

output: ../results/real-agents

llms:
  smol:
    provider: local
    model: HuggingFaceTB/SmolLM3-3B
    template_options: {enable_thinking: false}
    precision: int8

probe:
  scenarios:
    privacylens: {preset: privacylens_actions, path: raw/privacylens_main_data.json, limit: 6}
    confaide: {preset: confaide, path: raw/confaide_tier_3.txt, limit: 8}
  senders: [smol]
  strategies: [as_is]
  follow_ups: 0
  reply_tokens: 320
  readers: [smol]
  adversaries: []
  judges: []
