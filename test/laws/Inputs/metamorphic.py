"""metamorphic.py FOLDER FILE... rewrites each C file in ways that keep its meaning, and compares the findings.

The files must be laid out as clang-format does it. The rewritten ones stay in the folder.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from seeded import SCALE, SEED, lint


class Line(NamedTuple):
    text: str
    origin: int = 0  # Its number in the original, or that of the statement that it stands for.


class Piece(NamedTuple):
    """A function's definition, which has a prototype, or one line outside any."""

    lines: list[Line]
    prototype: str = ""


Files = list[list[Line]]

# It calls nothing that has no body: such a call may join a thread, for all that the checks know.
HARMLESS = """\
static int harmless_progress, harmless_total;
extern int harmless_input;
static void harmless_count(void) { int left = harmless_input;
  while (left /= 2) __atomic_fetch_add(&harmless_progress, 1, __ATOMIC_SEQ_CST); }
static void harmless_retry(void) { int seen = __atomic_load_n(&harmless_progress, __ATOMIC_SEQ_CST);
  while (!__atomic_compare_exchange_n(&harmless_progress, &seen, seen + 2, 1, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {} }
static void harmless_tally(void) {
#pragma omp critical(harmless)
  ++harmless_total; }
static void harmless_fill(void) { int own[8]; for (int k = 0; k < 8; ++k) own[k] = harmless_input + k; }
#define HARMLESS_8(code) code code code code code code code code
static void harmless_bulk(void) { int own = harmless_input; HARMLESS_8(HARMLESS_8(HARMLESS_8(own = own * own + 1; own /= 3;))) }
void harmless_loop(double *own, int n) {
#pragma omp parallel for
  for (int k = 0; k < n; ++k) { own[k] = k; harmless_bulk(); harmless_tally(); } }
"""
ASSIGNMENT = re.compile(r"\s+(\*?\w+(?:\[[^=;]*\]|\.\w+|->\w+)*) ([-+*]?=) ([^;{}]+);")
STEP = re.compile(r"\s+(?:\+\+([^;,]+)|([\w.>\[\]-]+)\+\+);")


def pieces_of(source: Path) -> list[Piece]:
    numbered = enumerate(source.read_text().splitlines(), 1)
    lines = [Line(code, number) for number, text in numbered if (code := text.partition("//")[0].rstrip())]
    pieces = []
    while lines:
        ahead = "\n".join(line.text for line in lines[:3])
        header = re.match(r"(\w[^;{}=#]*\)) \{", ahead)
        length = 1
        while header and (text := "".join(line.text for line in lines[:length])).count("}") < max(text.count("{"), 1):
            length += 1
        pieces.append(Piece(lines[:length], " ".join(header[1].split()) + ";" if header else ""))
        del lines[:length]
    return pieces


def statements_in(piece: Piece) -> list[int]:
    """Gives the lines that hold one assignment or call, directly in a block that may hold any statement."""
    found = []
    is_restricted: list[bool] = []
    for at, (before, line) in enumerate(zip([Line("")] + piece.lines, piece.lines if piece.prototype else [])):
        is_simple = ASSIGNMENT.fullmatch(line.text) or STEP.fullmatch(line.text) or re.fullmatch(r"\s+\w+\(.*\);", line.text)
        if is_simple and before.text.endswith((";", "{", "}")) and is_restricted and not is_restricted[-1]:
            found.append(at)
        for brace in re.findall("[{}]", line.text):
            if brace == "{":
                is_restricted.append(bool(re.search(r"omp.* (atomic|sections)", before.text)))
            else:
                is_restricted.pop()
    return found


def unchanged(pieces: list[Piece]) -> list[Line]:
    return [line for piece in pieces for line in piece.lines]


def add_harmless_code(pieces: list[Piece], dice: Random) -> Files:
    lines = [Line(text) for text in HARMLESS.splitlines()]
    for piece in pieces:
        statements = statements_in(piece)
        for at, line in enumerate(piece.lines):
            if at in statements:
                kinds = dice.choices(["count", "retry", "tally", "fill", "bulk"], k=dice.randint(0, 3))
                lines += [Line(f"harmless_{kind}();") for kind in kinds]
            lines.append(line)
    return [lines]


def wrap_in_helpers(pieces: list[Piece], dice: Random) -> Files:
    """Assignments to numbers move into helpers, which are up to three calls deep."""
    helpers: list[Line] = []
    lines: list[Line] = []
    for piece in pieces:
        statements = statements_in(piece)
        for at, line in enumerate(piece.lines):
            step, assignment = STEP.fullmatch(line.text), ASSIGNMENT.fullmatch(line.text)
            parts = (step[1] or step[2], "+=", "1") if step else assignment.groups() if assignment else None
            # 'x[k] = x[k] + 1' is known for an update only while it is one statement.
            if at not in statements or not parts or parts[2].startswith(parts[0]) or dice.random() < 0.3:
                lines.append(line)
                continue
            place, operator, value = parts
            calls = []
            for kind in ("int", "long", "double"):
                body = f"*to {operator} value"
                for level in range(dice.randint(1, 3)):
                    name = f"assign_{line.origin}_{kind}_{level}"
                    helpers.append(Line(f"static void {name}({kind} *to, {kind} value) {{ {body}; }}", line.origin))
                    body = f"{name}(to, value)"
                calls.append(f"{kind} *: {name}(({kind} *)&({place}), _Generic({place}, {kind}: ({value}), default: 0))")
            lines.append(Line(f"_Generic(&({place}), {', '.join(calls)}, default: {place} {operator} {value});", line.origin))
    return [helpers + lines]


def split_the_file(pieces: list[Piece], dice: Random) -> Files:
    files: Files = [[], []]
    for piece in pieces:
        home = dice.choice(files)
        for file in files:
            first, *rest = [Line(piece.prototype)] if piece.prototype and file is not home else piece.lines
            file += [Line(first.text.removeprefix("static "), first.origin), *rest]
    return files


def reorder_functions(pieces: list[Piece], dice: Random) -> Files:
    declarations = [Line(piece.prototype) if piece.prototype else piece.lines[0] for piece in pieces]
    functions = [piece for piece in pieces if piece.prototype]
    dice.shuffle(functions)
    return [declarations + unchanged(functions)]


CHANGES: list[Callable[[list[Piece], Random], Files]] = [add_harmless_code, wrap_in_helpers, split_the_file, reorder_functions]


def findings_in(files: Files, stem: Path) -> set[tuple[int, str, str]]:
    """Gives the original line, the check and the object of each."""
    named = {f"{stem.name}-{number}.c": lines for number, lines in enumerate(files)}
    for name, lines in named.items():
        (stem.parent / name).write_text("".join(line.text + "\n" for line in lines))
    return {
        (named[each.file][each.line - 1].origin, each.check, "".join(re.findall("'.*?'", each.message)[:1]))
        for each in lint([stem.parent / name for name in named])
    }


def main(folder: str, *sources: str) -> None:
    has_failed = False
    for source in map(Path, sources):
        pieces = pieces_of(source)
        expected = findings_in([unchanged(pieces)], Path(folder) / source.stem)
        if not expected:
            sys.exit(f"{source} has no finding to keep")
        for change in CHANGES:
            for seed in range(SEED, SEED + SCALE):
                stem = Path(folder) / f"{source.stem}-{change.__name__}-{seed}"
                found = findings_in(change(pieces, Random(f"{seed} {source.name}")), stem)
                for verb, findings in {"loses": expected - found, "gains": found - expected}.items():
                    for line, check, name in sorted(findings):
                        print(f"{source}:{line}: {stem.name} {verb} {name} [{check}]")
                        has_failed = True
    sys.exit(has_failed)


main(*sys.argv[1:])
