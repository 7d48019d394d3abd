"""Episode 3: one step under the microscope. Used words shrink, and the rest grow."""

from collections import Counter
from itertools import pairwise

import numpy as np

from playable.engine.penalties import divide_by_use
from playable.engine.scores import best
from playable.lessons.guides.bending_bars import GUIDE
from playable.lessons.kit import figures
from playable.lessons.kit.bars import Bars, usual_context
from playable.lessons.kit.controls import STORY, Control, penalty_slider
from playable.lessons.kit.episode import TOUR, phrase, story_of
from playable.lessons.kit.inspector import power
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View
from playable.lessons.kit.wording import percent, times, visible
from playable.text.story import Story

CONTEXT = Control("context", "The last two tokens", "text", ". the")
USED = Control("used", "Used words", "text", "keeper keeper", high=2000)  # once for each use
WORD = Control("word", "Selected word", "text", "")


def result(state: State) -> View:
    bars = Bars(state)
    rows = [
        figures.bar(
            visible(bars.story.word(token)),
            float(bars.before[token]),
            float(bars.after[token]),
            used=bars.used[token],
            won=token == bars.winner,
            selected=token == bars.selected,
        )
        for token in bars.shown
    ]
    rest = [float(np.delete(shares, bars.shown).sum()) for shares in (bars.before, bars.after)]
    rows.append(figures.bar(f"{len(bars.logits) - len(bars.shown):,} others", *rest))
    stop = len(bars.context) == 2 and bars.story.word(bars.context[0]) == "."
    said = f"{'a full stop and ' * stop}“{phrase(bars.story, bars.context[stop:])}”"
    title = f"What comes after {said}?"
    total = percent(round(float(bars.after.sum()), 6))
    return {
        "run": {"kind": "tally", "title": title, "rows": rows},
        "flow": {"kind": "flow", "rows": rows, "total": total},
        "working": arithmetic(bars),
        "caption": verdict(bars),
    }


def arithmetic(bars: Bars) -> Figure:
    token, used = bars.selected, bars.used[bars.selected]
    before, after = float(bars.before[token]), float(bars.after[token])
    left = before / bars.penalty**used
    total = 1 - sum(bars.before[t] * (1 - bars.penalty**-count) for t, count in bars.used.items())
    division = f"{percent(before)} ÷ {bars.penalty:.2f}{power(used)} = {percent(left)}"
    return figures.working(
        f"The sum for {bars.name(token)}",
        [
            f"The model gives it {percent(before)}.",
            f"Used {times(used)}: {division}." if used else "It is unused, so it pays nothing.",
            f"All the words now add up to {percent(total)}.",
            f"Scale back up to 100%: {percent(left)} ÷ {percent(total)} = {percent(after)}.",
        ],
    )


def verdict(bars: Bars) -> Figure:
    favourite, winner = bars.name(bars.favourite), bars.name(bars.winner)
    brief = f"{winner} wins with {percent(float(bars.after[bars.winner]))}"
    if bars.winner != bars.favourite:
        text = f"The winner changed: {brief}. The model still prefers {favourite}."
        return figures.caption(text, brief, "forced")
    if bars.penalty == 1:
        return figures.caption(f"{brief}. At 1.00 the penalty is off, so no bar moves.", brief)
    history = list(bars.used.elements())
    for more in range(1, 1000):
        history.append(bars.winner)
        rival = best(divide_by_use(bars.logits, np.array(history, dtype=np.intp), bars.penalty))
        if rival != bars.winner:
            text = f"{brief}. Use it {times(more)} more and {bars.name(rival)} takes over."
            return figures.caption(text, brief)
    return figures.caption(f"{brief}.", brief)


def contexts(state: State) -> View:
    """The usual context, its last word alone, and the story's commonest forks."""
    story = story_of(state)
    usual, tokens = usual_context(story), story.tokens[:2000].tolist()
    pairs = Counter(pairwise(tokens))
    forks = [pair for pair, _ in pairs.most_common(30) if has_fork(story, pair)]
    found = dict.fromkeys(phrase(story, each) for each in [usual, usual[1:], *forks[:4]])
    choices = {text: {"context": text, "word": ""} for text in found if "\n" not in text}
    return {"contexts": figures.presets("Or try", choices)}


def has_fork(story: Story, context: tuple[int, ...]) -> bool:
    return len(set(story.tokens[story.model.places(context)].tolist())) > 1


TOY = Lesson(
    controls=[penalty_slider(1.3), CONTEXT, USED, WORD, STORY],
    parts=[TOUR, Part(result), Part(contexts, ["story"])],
    main="penalty",
)
LESSON = GUIDE.around(TOY)
