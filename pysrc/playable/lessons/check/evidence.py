"""The link that shows each topic of the checker's findings."""

from playable.configs.findings import Topic
from playable.lessons.real_model.experiments import link_to

EVIDENCE: dict[Topic, str] = {
    "formulas": "three-penalties.html",
    "loop": "doom-loop.html",
    "small-words": "harsh-penalty.html#penalty=1.9",
    "stages": "pipeline.html",
    "no-window": "pipeline.html#window=0",
    "short-window": "pipeline.html#window=8",
    "phrases": "phrases.html",
    "ban": "phrases.html#text=list&ngram=2",
    "formats": "lists-and-code.html#penalty=1.6&format=json",
    "json": link_to("json"),
    "run-on": link_to("run-on"),
    "routes": "check.html#why-a-setting-goes-missing",
    "template": "check.html#why-a-reply-runs-on",
    "noise": "check.html#why-a-reply-is-noise",
    "feedback": "why-loops.html",
    "try-sampling": "why-loops.html#cure=temperature&strength=2",
    "try-frequency": "why-loops.html#cure=frequency&strength=2",
    "try-presence": "why-loops.html#cure=presence&strength=1",
    "try-dry": "why-loops.html#cure=dry&strength=1",
    "try-repetition": "why-loops.html#cure=repetition&strength=1",
    "try-ban": "why-loops.html#cure=ngram&strength=1",
}
