"""Episode 1: greedy decoding falls into a loop, and the rail map proves that it stays there."""

from playable.engine.loops import find_loop
from playable.lessons.guides.doom_loop import GUIDE
from playable.lessons.kit import inspector
from playable.lessons.kit.controls import OPENING, STORY, Control
from playable.lessons.kit.episode import LENGTH, TOUR, greedy, openings, phrase, story_of
from playable.lessons.kit.figures import caption, passage
from playable.lessons.kit.lesson import Figure, Lesson, Part, State, View, Writing
from playable.lessons.kit.railmap import LONGEST_STORY, RailMap, rails_of
from playable.lessons.kit.wording import counted, quoted, times
from playable.text.story import Story

STEP = Control("step", "Step", "slider", LENGTH, 0, LENGTH)


def write(state: State) -> Writing:
    return greedy(state, penalty=1.0)


def result(state: State) -> View:
    writing, story = write(state).finish(), story_of(state)
    rails = rails_of(state)
    view = {"run": passage(writing), "map": rails.figure() | rails.route(writing.run)}
    return view | {"story": excerpt(story, [])}


def moment(state: State) -> View:
    """What the page shows at the chosen step."""
    run, story, step = write(state).run.finish(), story_of(state), state.step
    rails = rails_of(state)
    # The text can start to repeat a token or two before the state does. Count laps as it does.
    loop, closed = find_loop(run.tokens), step >= rails.closes
    start = loop.start if loop and loop.period == len(rails.ring) else rails.joins
    laps = max(step - start, 0) // len(rails.ring)
    memory = run.history(step)[-2:].tolist()
    return {
        "run": {"shown": step, "unmarked": not closed},
        "map": {
            "at": step,
            "closed": closed,
            "headline": counted(laps, "lap") if closed else f"Step {step}",
            "subline": " ".join(rails.label(tuple(memory))),
        },
        "caption": proof(rails, run.tokens[:step], phrase(story, memory)),
        "story": teachers(story, run.history(step).tolist(), step),
    }


def proof(rails: RailMap, tokens: list[int], memory: str) -> Figure:
    step, loop = len(tokens), find_loop(tokens)
    if step < rails.closes:
        text = f"The model remembers only “{memory}”. So far every state is new."
        if step == LENGTH:
            text += f" The first one comes round again at step {rails.closes}."
        return caption(text, f"the model remembers “{memory}”")
    again = phrase(rails.story, rails.ring[0])
    text = (
        f"At step {rails.closes} the model was back at “{again}”, as at step {rails.joins}. "
        f"Same two words, same choice: it will repeat these {counted(len(rails.ring), 'token')} "
        "for ever."
    )
    laps = f", {counted(loop.laps, 'lap')} of the loop" if loop else ""
    return caption(text, f"the ring has closed{laps}", "repeat")


def teachers(story: Story, history: list[int], step: int) -> Figure:
    """Light up the places in the story that taught the model the last token of this history."""
    if step == 0:
        return excerpt(story, []) | {"note": "Nothing is written yet. Take a step."}
    *before, chosen = history
    context = tuple(before[-2:])
    if not len(story.model.places(context)):
        context = context[-1:]
    places = story.model.places(context)
    agreeing = places[story.tokens[places] == chosen]
    said, picked = phrase(story, context), quoted(story.word(chosen))
    note = (
        f"Step {step}: in the story, “{said}” is followed by {picked} "
        f"{times(len(agreeing))} out of {len(places)}."
    )
    if not len(places):
        note = f"Step {step}: nothing follows “{said}” in the story, so its commonest token wins."
    lit = [[place - len(context), place] for place in places[:200].tolist()]
    figure = {"note": note, "lit": lit}
    # A long story is shown only around the place that taught this step.
    if len(story.tokens) > LONGEST_STORY:
        figure |= excerpt(story, agreeing[:1].tolist())
    return figure


def excerpt(story: Story, around: list[int]) -> Figure:
    first = max(around[0] - LONGEST_STORY // 2, 0) if around else 0
    pieces = story.typeset(story.tokens[first : first + LONGEST_STORY].tolist())
    return {"kind": "story", "first": first, "pieces": [list(piece) for piece in pieces]}


def inspect(state: State, _: str, index: int) -> View:
    writing = write(state)
    detail = inspector.inspect(writing, index)
    history = writing.run.history(index + 1).tolist()
    return detail | {"story": teachers(story_of(state), history, index + 1)}


TOY = Lesson(
    controls=[STEP, OPENING, STORY],
    parts=[TOUR, Part(result, ["opening", "story"]), Part(moment), Part(openings, ["story"])],
    main="step",
    runs={"run": write},
    inspect=inspect,
)
LESSON = GUIDE.around(TOY)
