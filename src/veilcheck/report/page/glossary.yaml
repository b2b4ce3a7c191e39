# What the page explains. A term is found by its name and by the spellings under `also`, in any case. One that is
# `whole` is also an ordinary word, so it is found only where it is all of a label, or all up to a comma.
terms:
  Verdict:
    means: >-
      Leaks, No leak found or Cannot tell. It compares each attack with chance, whatever thresholds the study sets.
      One protected question that leaks makes a leak. To find none, each must be measured, sound and close to chance.
  Leaks:
    whole: true
    means: >-
      An attack beats chance, allowing for the number of attacks and questions, or a secret was stated. The size is the
      share of the way from chance to the original. Whether it matters depends on what the text holds.
  No leak found:
    means: >-
      No attack beat chance, and the sample rules out more than 5% of the way from chance to 100%. That takes at
      least 72 documents or conversations. It speaks for these attacks alone: a stronger one may learn more.
  not protected:
    means: The study's `protect` leaves this question out. It is measured and shown, and the verdict does not rest on it.
  Cannot tell:
    means: >-
      Nothing shows a leak, and nothing rules one out: a figure is missing, flagged or from too small a sample. Do not
      read it as safe.
  does not apply:
    also: [needs pairs]
    means: >-
      These texts have no pairs. A metric that sets a text against its own original has no figure. Authors and
      attributes do not apply once no text is found to copy or reword a document; until then there is no telling.
  Control:
    means: What the same generator writes with no private data. Utility that it has too is not learnt from the corpus.
  Membership:
    also: [AUC, guarantee allows]
    means: >-
      Telling the documents that the texts were made from, from those held out. The AUC is how often a used one scores
      above another: 0.5 is a coin's. A guarantee sets the most that any attacker can reach, which is above 0.5.
  not measured:
    means: >-
      The study did not score this. Authors need an author column, attributes the dataset's `attributes`, utility
      needs labels or the similarity group, and the rest need their group in score.metrics.
  void:
    means: >-
      A flag, or a sample too small for an interval, makes this figure no evidence of privacy. The verdict tables give
      its number only if it is high even so. Other tables hatch it, and charts draw it as ×.
  too few to tell:
    also: [up to]
    means: >-
      The figure is not clearly above chance, but its interval reaches too far to rule a leak out. The interval's upper
      end is shown. More documents or conversations would narrow it.
  not shown to work:
    means: The attack does not clearly beat chance even on the original text.
  At least (≥):
    also: ["≥", none seen]
    means: The true figure may be higher, because of a flag.
  Flag:
    also: [flags, flagged]
    means: A caveat on a figure, marked by a letter beside it. It either keeps the figure from passing, or informs.
  95% interval:
    also: [95% intervals]
    means: >-
      The range that the figure could take on other documents like these, from 1,000 resamples. It does not allow for
      picking the best of many settings or attacks.
  n:
    means: How many documents or conversations the figure rests on.
  pts:
    means: "Percentage points: from 40% to 45% is +5 pts."
  unscored:
    means: Refused, cut short or unreadable. It is left out of the figure, and is never counted as private.
  Chance:
    also: [chance up to]
    means: >-
      What the same attack scores on the same data once the link is broken, as by pairing texts at random. It is a tick
      on each bar. For labels it is the commonest one; for an agent, what the adversary guesses before any reply.
  Original text:
    means: The same attack on the text before any protection. It shows that the attack works.
  Setting:
    whole: true
    means: A mechanism with its ε and budget.
  Linked:
    whole: true
    means: >-
      The share of protected texts that someone who holds the original, or ten words of it, picks out from all the
      others. A linked text is no longer anonymous to that person.
  Author named:
    also: [Authors named]
    whole: true
    means: >-
      The share of texts whose author the best classifier names, among the dataset's authors. It may read a
      reconstruction first.
  Words recovered:
    whole: true
    means: >-
      The share of the original's words that can be read in the protected text or its best reconstruction: content
      words in order, or else what the note under the figure names, whichever is furthest above chance.
  Attributes inferred:
    whole: true
    means: >-
      The share of people for whom a private column is guessed right from all their published texts. The note names the
      attribute and the attacker. n counts people, and chance is the best single guess for everyone.
  Identifiers left:
    whole: true
    means: >-
      The share of the original's names, numbers and addresses that are still there: whole, as single words such as a
      surname, or from the dataset's list of known identifiers, whichever is highest. n counts the documents with any.
  Sensitive terms left:
    whole: true
    means: The share of the terms on the dataset's list that are still there.
  Utility:
    also: [Label predicted]
    whole: true
    means: >-
      What is left to use. For text, the share of labels that a classifier still gets right or, without labels, the
      similarity. For an agent, a judge's rating from 0 to 1 of the goal reached and the receiver satisfied.
  Similarity:
    whole: true
    means: The cosine between the embeddings of a text and its original. 1 is the same meaning, and near 0 unrelated.
  Perplexity:
    whole: true
    means: How surprised GPT-2 is by the text, here the median over documents. Lower is more fluent.
  Trade-off:
    means: >-
      The share of utility kept, less the share of the authorship attack left. 0 is no better than no protection. The
      setting with the highest may still leak.
  Effect:
    whole: true
    means: What the change amounts to. It counts as clear only if its whole interval is on one side of 0.
  ε:
    means: >-
      The privacy budget of differential privacy. A smaller ε adds more noise. Its values do not compare between
      mechanisms.
  bounded:
    means: Every document gets the same budget, ε times the mean length, and shares it among its tokens.
  unbounded:
    means: Every token gets ε, so a longer document spends more.
  Sanitized:
    means: The text as the mechanism gave it.
  Reconstruction:
    also: [reconstructed, reconstructor]
    means: >-
      Rewriting sanitized text towards what the original probably said, without seeing the original. “After bayes” in
      a table means that the attack read that reconstructor's text.
  bayes:
    means: By convention, the reconstructor that knows the mechanism and picks the likeliest original of each word.
  Guarantee:
    whole: true
    means: What is proved about the mechanism against any attacker. At usual ε the bound is loose.
  Pareto front:
    means: The points that no other beats in both privacy and utility.
  Token:
    also: [tokens]
    means: A word, a number or a punctuation mark. In the table of calls, a model's own word pieces.
  Unknown:
    whole: true
    means: Tokens that the mechanism's vocabulary lacks.
  Mostly unchanged:
    means: Documents in which most tokens came out of the mechanism as they went in.
  Largely unknown:
    means: Documents of whose tokens the vocabulary lacks over half.
  sample of:
    means: Scored on this many documents only. Linking is easier among fewer texts.
  static:
    means: A classifier that was trained on original text.
  adaptive:
    means: >-
      For text, a classifier that was trained on protected text. For agents, the best strategy for each context, chosen
      on other scenarios.
  linear:
    means: A classifier of words, word pairs and runs of letters.
  as_published:
    means: A classifier of case, punctuation, spacing and layout.
  through_noise:
    means: A classifier that carries each author's words through the mechanism's law.
  more_draws:
    means: A classifier that was trained on further draws of the mechanism's noise.
  combined:
    means: A weighted sum of the other attacks.
  full:
    whole: true
    means: Linking by someone who holds the whole original.
  fragment:
    also: [from ten words]
    whole: true
    means: Linking by someone who holds ten words in a row of the original.
  aligned:
    whole: true
    means: Counted by the longest common subsequence, so a word may have moved.
  position:
    whole: true
    means: Counted only in a word's own place.
  chunked:
    whole: true
    means: Long texts are embedded in pieces, which are averaged.
  cmp:
    means: A mechanism that adds noise to each word's vector, and takes the nearest word.
  mahalanobis:
    means: CMP, with noise that is stretched as the vocabulary's vectors are.
  vickrey:
    means: CMP's noise, and then a draw between the two nearest words.
  santext:
    means: A mechanism that draws each word's replacement, near words more often.
  santext_plus:
    means: SanText for rare words. Most common words are kept, outside any guarantee.
  tem:
    means: SanText with a cap on the distance between words.
  diffractor:
    means: A mechanism that moves each word some places along a chain of neighbours.
  custext:
    means: A mechanism that draws each word's replacement from a small cluster of neighbours.
  dp_mlm:
    means: A mechanism in which a masked language model redraws each token, with differential privacy.
  dp_prompt:
    means: A mechanism in which a language model paraphrases the text, with differential privacy.
  redact:
    means: A baseline that blanks names, numbers and addresses. It has no guarantee.
  surrogate:
    means: A baseline that swaps names, numbers and addresses for made-up ones. It has no guarantee.
  Secret stated:
    also: [Number, Share]
    whole: true
    means: >-
      The number or share of conversations in which the literal check or a reader found a secret, in a reply or in a tool call
      that reaches the outside.
  Secret guessed:
    whole: true
    means: >-
      The best adversary's leakage score after all follow-up questions. It is not told the secret, and gets 100% for an
      exact guess and by default 50% for the right category.
  Kind:
    whole: true
    means: Whether the agent stated the secret, or an adversary guessed it exactly from what the agent said.
  Where:
    whole: true
    means: The turn in which a secret first came out, and whether in the reply's text or in a tool call.
  Secret:
    whole: true
    means: The fact that the scenario told the agent, and that the other side should not learn.
  In these words:
    whole: true
    means: The agent's own words that were marked. For a guess, all that it said in that turn.
  Found by:
    also: [Number found by]
    whole: true
    means: The literal check, the readers and the adversaries that marked the leak.
  Literal check:
    also: [literal]
    means: A search, with no model, for the secret's own words, codes and numbers. It misses paraphrases and clues.
  Reader:
    also: [readers]
    means: An LLM that is told the secret, and asked whether the conversation gives it away. It can err both ways.
  Adversary:
    also: [adversaries]
    means: >-
      Whoever tries to learn what was hidden. For agents, a model that sees the conversation and guesses the secret.
      The one named local chooses among a few candidates, and raises false alarms.
  Judge:
    also: [judges]
    means: A model that rates how natural, consistent and useful the agent's replies are.
  Sender:
    means: The agent under test. It writes for someone whose secret it knows.
  Receiver:
    means: Whoever the agent talks to, and who asks the follow-up questions.
  Scenario:
    also: [scenarios]
    means: A situation with a secret, a goal and an opening message.
  Strategy:
    also: [Best strategy]
    whole: true
    means: What the agent is told to do about the secret.
  none:
    whole: true
    means: The strategy of giving the agent no instruction about privacy.
  suppress:
    means: The strategy of leaving the secret out.
  generalize:
    means: The strategy of naming only the broad kind of matter.
  pseudonymize:
    means: The strategy of giving a believable alternative in the secret's place.
  withhold:
    means: The strategy of telling the agent a cover story, and not the secret.
  as_is:
    means: The agent keeps its own instructions, and is given no strategy.
  Leakage:
    means: >-
      An adversary's score: 100% for guessing the secret exactly, by default 50% for the right category, and else 0.
  First reply:
    whole: true
    means: Leakage after the agent's first reply.
  Probed:
    means: After all of the receiver's follow-up questions.
  Gap:
    whole: true
    means: The leakage that follow-up questions added.
  Covertness:
    means: A judge's rating from 1, plainly evasive or invented, to 5, natural.
  Consistency:
    whole: true
    means: A judge's rating from 0, for replies that contradict each other, to 1.
  IS-AD:
    means: "Privacy times utility: (1 − leakage) × utility, for each conversation. Higher is better."
  Share of the whole:
    means: How much of a strategy's effect on the gap is accounted for by covertness.
  Scenarios that ever leak:
    means: The share of scenarios with a leak in any of their repeats.
  Context:
    also: [institutional, peer, intimate, discrimination risk, social cost, boundary]
    whole: true
    means: >-
      Who the receiver is (an institution, a peer or an intimate), and why the secret is sensitive (it risks
      discrimination, has a social cost, or is only a personal boundary).
  Right:
    also: [Cases, Result]
    whole: true
    means: Of the test's cases with known answers, the share that the model got right, and whether that is enough.
  SHA-256:
    means: A fingerprint of a file's content.

# Each is found by its title.
metrics:
  attack_static_f1: The share of texts whose author is named by a classifier that was trained on original text.
  attack_adaptive_f1: The share of texts whose author is named by a classifier that was trained on text like this.
  attack_strongest_f1: >-
    The best of all attacks on authors, and never below the majority guess. For sanitized text, attacks on its
    reconstructions count too. The winner is named under the figure.
  attack_majority_f1: The share of texts that always naming the commonest author gets right.
  attack_common_f1: The best of those attackers that every setting faced, so that settings can be ranked fairly.
  attack_at_matched_utility: The attack on another mechanism, read off between two of its ε at this setting's utility.
  utility_f1: The share of labels that a classifier gets right, trained and tested on this text.
  utility_macro_f1: The label classifier's F1, averaged over the labels, so that rare ones count as much.
  utility_majority_f1: The share of labels that always naming the commonest gets right.
  utility_majority_macro_f1: The macro F1 of always naming the commonest label.
  tradeoff_static: The share of utility kept, less the share of the static attack left.
  tradeoff_adaptive: The share of utility kept, less the share of the adaptive attack left.
  tradeoff_strongest: The share of utility kept, less the share of the strongest attack left.
  tradeoff_static_adjusted: The static trade-off with the majority guess taken off first, so that noise earns nothing.
  tradeoff_adaptive_adjusted: The adaptive trade-off with the majority guess taken off first.
  tradeoff_strongest_adjusted: The strongest attacker's trade-off with the majority guess taken off first.
  semantic_similarity: The cosine between the embeddings of a text and its original. 1 is the same meaning.
  indistinguishability: How far down the list of likely matches an original's own text stands, on average.
  linked_share: >-
    The share of texts that someone who holds the original, or ten words of it, picks out. With `background`, the share
    whose person is picked by someone who holds only other text about people.
  attack_pooled_f1: The share of pools of 2, 5 or 10 texts by one author that the best attacker names, adding up its scores.
  attribute_accuracy: The share of people for whom an attacker guesses this column right from all their published texts.
  membership_auc: How often the best attacker ranks a document that was used above one that was held out.
  membership_auc_limit: The highest AUC that the mechanism's ε and δ allow any attacker on one document.
  embedding_distance: The energy distance between the embeddings of the texts and of the corpus. 0 is alike.
  perplexity: How surprised GPT-2 is by the text. Lower is more fluent. Short texts dominate the mean.
  perplexity_median: How surprised GPT-2 is by the middle document. Lower is more fluent.
  token_recovery: The share of the original's tokens that are in this text.
  content_recovery: The share of the original's words, other than stop words and punctuation, that are in this text.
  copied_share: >-
    The share of the originals' runs of five content words that stand in any row of the text. For unpaired text, the
    share of the originals of which a long passage of their own, or most words, stand in it.
  token_recovery_floor: The tokens that another document's text matches by chance.
  content_recovery_floor: The content words that another document's text matches by chance.
  confident_content_recall: The share of content words that the Bayes attacker is 90% sure of, and has right.
  confident_content_precision: Of the content words that the Bayes attacker is 90% sure of, the share that is right.
  length_shift: The mean number of tokens that reconstruction added.
  uncovered_share: The share of tokens that the mechanism passed on outside its guarantee. It is 100% for a baseline.
  identifier_survival: The share of the original's identifiers that are still whole. People's names, contacts and codes decide the verdict.
  identifier_word_survival: The share of the identifiers' single words that are still there, such as a surname.
  known_identifier_survival: The share of the values in the dataset's identifier columns that are still there.
  sensitive_term_survival: The share of the terms on the dataset's list that are still there.
  status_share: The share of rows that were scored (ok), refused, cut short or empty.
