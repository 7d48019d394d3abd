"""Which recorded cases the engine gets wrong. It runs on CPython and in the browser alike."""

import numpy as np

import playable


def wrong_steps(cases):
    def agrees(case):
        given = case["logits"], case["prompt"], case["generated"]
        ours = playable.next_token_probs(*given, engine=case["engine"], **case["settings"])
        theirs = np.array(case["probs"])
        return abs(ours - theirs).max() <= 1e-5 and ((ours == 0) == (theirs == 0)).all()

    return [line for line, case in enumerate(cases, 1) if not agrees(case)]


def wrong_beams(cases):
    def agrees(case):
        def next_logits(ids):
            return case["table"][ids[-1]]

        settings = {"max_new_tokens": case["max_new_tokens"], **case["settings"]}
        return playable.beam_search(next_logits, case["prompt"], **settings) == case["expected"]

    return [line for line, case in enumerate(cases, 1) if not agrees(case)]
