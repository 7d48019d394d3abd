"""What is wrong with a model's output, and where."""

from playable.symptoms.examination import MOST_BYTES, examine
from playable.symptoms.symptom import Kind, Symptom
from playable.symptoms.token_count import estimate_tokens

__all__ = ["MOST_BYTES", "Kind", "Symptom", "estimate_tokens", "examine"]
