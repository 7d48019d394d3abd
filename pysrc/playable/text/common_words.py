"""The small words that hold English sentences together, often called stop words."""

_SMALL_WORDS = """
    a about after all an and are as at be been before below beneath beside beyond but by can could
    did do down for from had has have he her him his i if in into is it its me my no not now of on
    or our out outside over she so soon still than that the their them then there these they this
    to under until up us was we were what when where which while who will with would you your
"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())
