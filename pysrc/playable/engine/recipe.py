"""A recipe: every rule's strength, scope and place in the order, under names of our own.

Each engine's settings become a recipe, and a recipe becomes a sampler.
"""

from dataclasses import dataclass
from functools import partial

from playable.engine import filters, penalties, phrases
from playable.engine.sampler import Rule, Sampler, Scope, Stage

SUBTRACT = ("frequency", "presence")
REAL_PENALTIES = ("repetition", *SUBTRACT)  # the three that engines have
TOKEN_PENALTIES = ("penalty", *REAL_PENALTIES)
PENALTIES = (*TOKEN_PENALTIES, "ngram", "dry")
FILTERS = ("top_k", "top_p", "min_p")


@dataclass(frozen=True)
class Recipe:
    # One strength for each stage. The default switches it off.
    penalty: float = 1.0
    repetition: float = 1.0
    frequency: float = 0.0
    presence: float = 0.0
    ngram: int = 0
    dry: float = 0.0
    temperature: float = 1.0  # 0 is greedy
    top_k: int = 0
    top_p: float = 1.0
    min_p: float = 0.0

    order: tuple[str, ...] = (*PENALTIES, "temperature", *FILTERS)
    window: int | None = None  # of the token penalties
    promptless: tuple[str, ...] = ()  # the penalties that leave the prompt out
    exempt: tuple[int, ...] = ()
    dry_base: float = 1.75
    dry_allowed: int = 2
    dry_window: int | None = None
    breakers: tuple[int, ...] = ()
    keep_ties: bool = False  # in top-k
    keep_edge: bool = False  # in top-p
    beams: int = 1

    def rule(self, name: str) -> Rule:
        dry = partial(
            phrases.dry, base=self.dry_base, allowed=self.dry_allowed, breakers=self.breakers
        )
        rules: dict[str, Rule] = {
            "penalty": penalties.divide_by_use,
            "repetition": penalties.repetition,
            "frequency": penalties.frequency,
            "presence": penalties.presence,
            "ngram": phrases.ngram_ban,
            "dry": dry,
            "temperature": filters.temperature,
            "top_k": partial(filters.top_k, keep_ties=self.keep_ties),
            "top_p": partial(filters.top_p, keep_edge=self.keep_edge),
            "min_p": filters.min_p,
        }
        return rules[name]

    def scope(self, name: str) -> Scope | None:
        if name not in PENALTIES:
            return None
        window = {"ngram": None, "dry": self.dry_window}.get(name, self.window)
        return Scope(name not in self.promptless, window, self.exempt)

    def is_on(self, name: str) -> bool:
        return name in self.order and getattr(self, name) != getattr(Recipe, name)

    def bites(self, name: str) -> bool:
        """Whether a penalty is on, and has any history to look at."""
        scope = self.scope(name)
        return self.is_on(name) and not (scope and scope.window == 0)

    def sampler(self) -> Sampler:
        names = [name for name in self.order if self.is_on(name)]
        greedy = self.temperature == 0 and "temperature" in names
        if greedy:
            # The pick happens here, and no filter after the last penalty can change it.
            del names[names.index("temperature") :]
            while names and names[-1] in FILTERS:
                names.pop()
        stages = (
            Stage(name, self.rule(name), getattr(self, name), self.scope(name)) for name in names
        )
        return Sampler(tuple(stages), greedy)
