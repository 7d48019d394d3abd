"""Episode 2: a penalty on used words wins the race at the fork, and the run gets out."""

import math

from playable.lessons.penalty_slider.guide import GUIDE, TINY
from playable.page.controls import OPENING, OWN_TEXT, STORY, TEXT, penalty_slider
from playable.page.course import Course
from playable.page.episode import LENGTH, TOUR, course_of, greedy, openings
from playable.page.figures import Tone, caption
from playable.page.guide import settling
from playable.page.lesson import Lesson, Part, State, View, Writing
from playable.page.passage import passage
from playable.page.railmap import Lamp, rail_map
from playable.wording import number, quoted, tr, trn

NEARLY_TINY = 1.08  # a finger cannot hit one hundredth


def write(state: State) -> Writing:
    return greedy(state, state.penalty)


def what_happened(course: Course) -> str:
    match course.outcome:
        case "left":
            return tr("It leaves the ring before a second lap.")
        case "diverted":
            return tr("It is turned aside before it reaches a ring.")
        case "riding":
            return tr("It is on the ring, but the text ends before it has gone round twice.")
        case "nearing":
            return tr("The text ends before the ring begins, and the penalty changes no word.")
        case "open":
            return tr("No ring is in sight, and the penalty changes no word.")
    return f"{course.verdict}."


def cause(course: Course, penalty: float) -> str:
    """Only what this run, or the one with no penalty, proves."""
    if course.is_led_in:
        return tr("The penalty itself led it here: with none, the text does not end in this loop.")
    if course.fate == "loops" and penalty == 1:
        return tr("The penalty is off. Drag the slider.")
    if course.turn is None or course.fate in ("loops", "ended"):
        return ""
    step = course.steps[course.turn]
    loser, winner = (quoted(course.story.word(each)) for each in (step.unpenalised, step.token))
    return trn(
        "{loser} had been used {n} time, so {winner} won.",
        "{loser} had been used {n} times, so {winner} won.",
        course.text[: course.opening + course.turn].count(step.unpenalised),
        loser=loser,
        winner=winner,
    )


def result(state: State) -> View:
    course = course_of(state, state.penalty)
    laps, said = course.laps, f"{what_happened(course)} {cause(course, state.penalty)}".strip()
    tone: Tone = "escape" if course.outcome == "left" else course.tone
    headline = trn("{n} lap", "{n} laps", laps) if laps else course.verdict
    equal = tr(
        "Our slider is a frequency penalty on its own scale: our {ours} is the usual {theirs}.",
        ours=number(state.penalty),
        theirs=number(math.log(state.penalty)),
    )
    return settling(TINY <= state.penalty <= NEARLY_TINY and state.opening == OPENING.usual) | {
        "run": passage(Writing(course.run, course.story), count=course, marks=["escape"]),
        "caption": caption(said, course.verdict, tone, laps),
        "map": rail_map(course, with_fork=True),
        "lamp": Lamp(
            kind="lamp",
            at=LENGTH,
            closed=bool(laps),
            headline=headline,
            subline=tr("times past the mark") if course.junction else "",
            laps=laps,
            route=None,
        ),
        "equal": caption(equal),
    }


TOY = Lesson(
    controls=[penalty_slider(1.0), OPENING, STORY, OWN_TEXT],
    parts=[Part(result), Part(openings, TEXT), TOUR],
    main="penalty",
    runs={"run": write},
)
LESSON = GUIDE.around(TOY)
