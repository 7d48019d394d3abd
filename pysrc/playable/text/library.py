"""The texts that a page can train on: the shipped ones, and the visitor's own."""

from playable.loaded import Loaded, NotLoaded
from playable.text.story import Story, shipped
from playable.wording import later

TITLES = {
    "lighthouse": later("The lighthouse"),
    "song": later("A song with a chorus"),
    "spanish": later("La ventana (Spanish)"),
    "japanese": later("港の猫 (Japanese)"),
    "own": later("Your own text"),
}
KEEPS_LINES = {"song"}
LONGEST_IN_LINK = 20_000  # characters


OWN_TEXTS = Loaded[Story](room=2)  # the old one stays while a new one is read


def story_called(name: str, own: str = "") -> Story:
    """`own` is the hash of the visitor's text."""
    if name != "own":
        return shipped(name, name in KEEPS_LINES)
    if own not in OWN_TEXTS.things:
        raise NotLoaded(
            "That run is on a text that is not on this device. Add the text in the lab."
        )
    return OWN_TEXTS.things[own]
