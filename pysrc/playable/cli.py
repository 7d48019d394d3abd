"""The command line. Results go to standard output, and everything else to standard error."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NoReturn

from playable import paths
from playable.errors import BadInput, SetupError


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def parser() -> Parser:
    root = Parser(prog="python3 build.py" if paths.IN_CHECKOUT else "playable")
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, target: str, summary: str) -> Parser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(target=f"playable.{target}")
        return sub

    build = command("build", "commands.publish:build", "Write the static site")
    build.add_argument("--out", type=Path, metavar="DIR", help="default: dist")
    build.add_argument("--url", help="where it will be published, for link previews")

    serve = command("serve", "commands.publish:serve", "Serve the site, and rebuild on a change")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    serve.add_argument(
        "--host", nargs="?", const="0.0.0.0", default="127.0.0.1", metavar="H",
        help="0.0.0.0, or the flag alone, serves a room (default: this computer only)",
    )  # fmt: skip

    offline = command("offline", "commands.publish:offline", "Write the copy that needs no server")
    offline.add_argument("--out", type=Path, default=Path("playable-offline.zip"), metavar="FILE")

    for each in (build, serve, offline):
        each.add_argument(
            "--with-model", action="append", default=[], metavar="NAME", help="include its weights"
        )

    generate = command("generate", "commands.generate:generate", "Write one run")
    generate.add_argument("--story", type=Path, metavar="FILE", help="default: the lighthouse")
    generate.add_argument("--model", metavar="NAME", help="a real model, by its name or its folder")
    generate.add_argument("--prompt", metavar="TEXT", help="default: the story's first two tokens")
    generate.add_argument("--length", metavar="N", help="new tokens (default: 64)")
    generate.add_argument("--penalty", metavar="P", help="the episodes' rule, decoded greedily")
    generate.add_argument("--rule", type=Path, metavar="FILE", help="run this file's rule function")
    generate.add_argument("--engine", metavar="NAME", help="use a real engine's rules and defaults")
    generate.add_argument("--set", action="append", metavar="KEY=VALUE", help="an engine's setting")
    generate.add_argument("--seed", metavar="N", help="default: 0")
    generate.add_argument("--link", metavar="URL", help="replay the main run of a page's link")
    generate.add_argument("--json", action="store_true", help="print tokens, ids, text and loop")

    tokens = command("tokens", "commands.files:tokens", "Print a story's tokens as JSON")
    tokens.add_argument("file", type=Path, metavar="FILE")
    for each in (generate, tokens):
        each.add_argument("--lines", action="store_true", help="keep the story's line breaks")
        each.add_argument("--encoding", metavar="NAME", help="such as cp1251 (default: detected)")

    check = command("check", "commands.check:check", "Explain a config, and find its mistakes")
    check.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    check.add_argument("--json", action="store_true", help="print effective settings and findings")

    diagnose = command("diagnose", "commands.diagnose:diagnose", "Say why a reply went wrong")
    diagnose.add_argument("file", type=Path, metavar="FILE", help="- is standard input")
    diagnose.add_argument("--config", type=Path, metavar="FILE", help="the settings that wrote it")
    diagnose.add_argument("--json", action="store_true", help="print the symptom and the advice")
    for each in (check, diagnose):
        each.add_argument("--engine", metavar="NAME", help="default: guessed from the config")

    grade = command("grade", "commands.grade:grade", "Run and mark learners' Python (no sandbox)")
    grade.add_argument("files", nargs="+", metavar="FILE", help="Python, notebook, folder or zip")
    form = grade.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print each status and message as JSON")
    form.add_argument("--csv", action="store_true", help="print a row for each file")

    if paths.IN_CHECKOUT:
        test = command("test", "dev.checks:test", "Run the linters, type checkers and tests")
        test.add_argument("--quick", action="store_true", help="no browser and no build")
        test.add_argument("--browsers", action="store_true", help="also Firefox and WebKitGTK")
        test.add_argument("pytest", nargs="*", help="after --: run only pytest, with these")
        test.add_argument("--large-model", action="store_true", help="also the 269 MB chat model")
        test.add_argument("--transformers", action="store_true", help="also the real transformers")
        command("record", "dev.record:record", "Make the real models' recordings again")
        translate = command("translate", "dev.translate:translate", "Update the editions' messages")
        translate.add_argument("languages", nargs="*", metavar="CODE", help="default: all of them")
        bench = command("bench", "dev.bench:bench", "Measure speed and memory against baselines")
        bench.add_argument("only", nargs="*", metavar="GROUP", help="default: all of them")
    return root


def run(arguments: Sequence[str]) -> int:
    try:
        if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
            arguments = ["build", *arguments]
        options = parser().parse_args(arguments)
        return int(resolve_name(options.target)(options) or 0)
    except (BadInput, SetupError) as error:
        print(" ".join(str(error).split()), file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"Cannot use {error.filename}: {error.strerror}. Check the path.", file=sys.stderr)
        return 2
    except MemoryError:
        print("There is too little memory for that. Try a smaller model or text.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
