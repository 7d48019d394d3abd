Token: A word, a piece of a word or a punctuation mark. Models read and write tokens.
Model: The part that gives every possible next token a score.
Logit: Such a score, before the scores are turned into probabilities.
Decoder: The part that edits the scores and picks one token. Penalties live here.
Greedy decoding: Always picking the token with the highest score.
Sampling: Picking at random, with likelier tokens picked more often. The seed fixes the random rolls.
Temperature: A number that all logits are divided by. Below 1, it favours the favourites.
Trigram model: A model that looks only at the last two tokens.
Loop: The same words, again and again in a row. Each whole copy is one lap.
Prompt: The text that a model is given to start from.
Window: How many recent tokens a penalty counts.
Station: The last two tokens, which are all that our tiny model remembers.
Ring: A track that comes back to its own start. A run that stays on it loops.
Penalty: A cost that the decoder puts on tokens that were used already.
