"""Settings in a shell command or an Ollama Modelfile."""

import re
from collections.abc import Iterator
from contextlib import suppress

from playable.configs.data_formats import read_json
from playable.configs.fields import Field, place, scalar, unreadable
from playable.errors import BadInput

FLAG = "flag"  # what a field from a command line is inside
RENAMED = {"temp": "temperature", "dry_sequence_breaker": "dry_sequence_breakers"}
SAMPLER_LETTERS = {
    "e": "penalties",
    "d": "dry",
    "k": "top_k",
    "p": "top_p",
    "m": "min_p",
    "t": "temperature",
}
# One word of a command. shlex would do, but it takes quadratic time over a long quoted body.
WORD = re.compile(r"""#.*|(?:[^\s'"\\]|\\.|'[^']*+'|"(?:[^"\\]|\\[\s\S])*+")++|(['"])""")
QUOTED = re.compile(r"""\$?'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"|\\(.)""")


def words_in(text: str) -> Iterator[tuple[int, str]]:
    """Each word with its offset, unquoted. Lines may be continued as in sh, cmd or PowerShell."""
    for word in WORD.finditer(re.sub(r"[\\^`](?= *\n)", " ", text)):
        if word[1]:
            raise unreadable("a command", *place(text, word.start()), "A quote is never closed.")
        if not word[0].startswith("#"):
            yield word.start(), QUOTED.sub(unquote, word[0])


def unquote(part: re.Match[str]) -> str:
    return part[1] or part[3] or re.sub(r'\\([\\"$`])', r"\1", part[2] or "")


def body_at(text: str, offset: int, body: str) -> list[Field]:
    """A JSON body, padded so that an error gives its place in the whole text."""
    line, column = place(text, offset)
    return read_json("\n" * (line - 1) + " " * column + body)


def read_curl(text: str) -> list[Field]:
    if heredoc := re.search(r"""<<-? ?['"]?(\w{1,20})['"]?.{0,200}\n""", text):
        body = re.split(rf"(?m)^[ \t]*{heredoc[1]}\b", text[heredoc.end() :])[0]
        return body_at(text, heredoc.end(), body)
    for offset, word in words_in(text):
        body = re.sub(r"^(-d|--(data[\w-]*|json)=)", "", word)
        if body.lstrip().startswith("{"):
            return body_at(text, offset, body)
    fix = "It has no JSON body after -d. If the body is in a file, paste that file."
    raise unreadable("a curl command", *place(text, len(text.rstrip())), fix)


def read_flags(text: str) -> list[Field]:
    words, fields, breakers = list(words_in(text)), list[Field](), list[str]()
    for (_, word), (_, following) in zip(words, [*words[1:], (0, "--")], strict=False):
        if not word.startswith("--"):
            continue
        flag, equals, given = word[2:].partition("=")
        name = RENAMED.get(flag.replace("-", "_"), flag.replace("-", "_"))
        given = given if equals else "true" if following.startswith("--") else following
        value = scalar(given.rstrip(";"))
        if given.startswith("{") and len(fields) < 200:
            with suppress(BadInput):  # it may be a template and not JSON
                fields += read_json(given)
        elif name == "samplers":
            names = re.split("[;,]", given.strip(";").replace("-", "_"))
            value = [RENAMED.get(each, each) for each in names]
        elif name in ("sampling_seq", "sampler_seq"):
            name, value = "samplers", [SAMPLER_LETTERS[c] for c in given if c in SAMPLER_LETTERS]
        elif name == "dry_sequence_breakers":
            breakers += [given.replace("\\n", "\n")] * (given != "none")
            value = breakers
        fields.append(Field(name, value, FLAG))
    return fields


def read_modelfile(text: str) -> list[Field]:
    text = re.sub(r'"""[\s\S]*?("""|\Z)', lambda block: '""' + "\n" * block[0].count("\n"), text)
    fields = []
    for number, line in enumerate(text.split("\n"), 1):
        words = line.replace("/set ", "").partition(" #")[0].split()
        if words and words[0].upper() == "PARAMETER":
            if len(words) < 3:
                raise unreadable(
                    "a Modelfile", number, len(line) + 1, "Write PARAMETER name value."
                )
            fields.append(Field(words[1], scalar(" ".join(words[2:]).strip('"')), "options"))
    return fields
