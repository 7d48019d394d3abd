"""Telling which knob a field is meant for, whatever it is called."""

import re
from difflib import get_close_matches

from playable.engine.profiles import PROFILES

# Every name that some engine or front end has for a knob.
KNOB_OF = {each.name: each.knob for profile in PROFILES.values() for each in profile.settings}
KNOB_OF |= dict.fromkeys(("rep_pen", "rep_penalty", "token_repetition_penalty"), "repetition")
KNOB_OF |= dict.fromkeys(("repetition_penalty_range", "repetition_context_size"), "window")
KNOB_OF |= {"temp": "temperature", "freq_penalty": "frequency", "rep_pen_range": "window"}
NOT_MODELLED = re.compile(
    "mirostat|typical|xtc_|dynatemp|tfs|top_n_?sigma|top_a$|logit_bias|length_penalty|penalty_alpha"
    "|diversity_penalty|encoder_|repetition_detection|penalize_n|num_beam_groups"
)
LOOK_ALIKES = {"top_n", "sampler", "sample", "samples"}


def meant_as(name: str) -> str | None:
    """The knob that a name is for, allowing for another spelling or a slip of the finger."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])|[- ]", "_", name).lower()
    if len(plain) > 30 or plain in LOOK_ALIKES or NOT_MODELLED.match(plain):
        return None
    close = get_close_matches(plain, [n for n in KNOB_OF if n[0] == plain[:1]], n=1, cutoff=0.85)
    return KNOB_OF[close[0]] if close else None
