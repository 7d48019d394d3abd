"""The figure that shows a recipe as another engine's settings."""

from playable.configs.snippets import snippet, translate
from playable.engine.profiles import PROFILES
from playable.engine.recipe import Recipe
from playable.lessons.kit.controls import Control
from playable.lessons.kit.lesson import Figure

TARGET = Control(
    "target", "Write it for", "menu", "vllm", options={name: name for name in PROFILES}
)


def snippet_figure(recipe: Recipe, target: str) -> Figure:
    engine = PROFILES[target]
    settings, lost = translate(recipe, engine)
    verdict = (
        f"What does not carry over to {target}:" if lost else f"{target} can express all of it."
    )
    return {"kind": "snippet", "code": snippet(engine, settings), "verdict": verdict, "lost": lost}
