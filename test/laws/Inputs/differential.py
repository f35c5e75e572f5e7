"""differential.py FOLDER generates OpenMP programs there, lists their accesses, and compares the races with the findings.

No object may be reported unless it has a race. One that has must be reported if the race lies between two plain statements:
see Statement.is_plain. The search for a witness is bounded, and promises no more.
"""

import itertools
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from seeded import SCALE, SEED, lint

PROGRAMS_PER_FILE = 600
PRELUDE = """\
typedef struct { void *state; } omp_lock_t;
void omp_set_lock(omp_lock_t *), omp_unset_lock(omp_lock_t *), use(int);
omp_lock_t lock;
#define TIMES_8(code) code code code code code code code code
static void ballast(int x) { TIMES_8(TIMES_8(x = 1; x = 2; x = 3; x = 4;)) }
#define TOO_HEAVY_TO_FOLLOW TIMES_8(ballast(0);)
"""


@dataclass(frozen=True)
class Guard:
    form: str
    number: int

    def __str__(self) -> str:
        return f"i % 3 == {self.number % 3}" if self.form == "%" else f"i {self.form} {self.number}"

    def allows(self, i: int) -> bool:
        number = self.number
        return {"<": i < number, ">=": i >= number, "==": i == number, "%": i % 3 == number % 3}[self.form]


@dataclass(frozen=True)
class Statement:
    """Accesses target[stride * i + offset + j] for each j below the width. The target 'scalar' has no subscript."""

    target: str
    action: str
    stride: int
    offset: int
    width: int
    guard: Guard | None
    protection: str
    helper: str

    def is_plain(self) -> bool:
        """It has no inner loop, and no guard but a bound or an equation on the counter."""
        return self.width == 1 and not (self.guard and self.guard.form == "%")

    def elements(self, i: int) -> range:
        first = self.stride * i + self.offset
        return range(first, first + self.width) if not self.guard or self.guard.allows(i) else range(0)

    def code(self, array: str) -> list[str]:
        place = f"{array}[{self.stride} * i + {self.offset}{' + j' * (self.width > 1)}]"
        if self.target == "scalar":
            place = f"*{array}"
        access = {"read": f"seen = {place};", "write": f"{place} = i;", "update": f"{place} += i;"}[self.action]
        if self.protection == "lock":
            lines = ["omp_set_lock(&lock);", access, "omp_unset_lock(&lock);"]
        elif self.protection == "atomic":
            lines = [f"#pragma omp atomic {self.action}", access]
        else:
            lines = [f"#pragma omp {self.protection}", access] if self.protection else [access]
        guard = f"if ({self.guard}) " if self.guard else ""
        loop = f"for (int j = 0; j < {self.width}; ++j) " if self.width > 1 else ""
        return [guard + loop + "{ int seen = 0;", *lines, "use(seen); }"]


@dataclass(frozen=True)
class Construct:
    directive: str
    iterations: range
    body: list[Statement]

    def ends_in_barrier(self) -> bool:
        return self.directive not in ("", "master") and "nowait" not in self.directive

    def runs(self, position: int) -> Iterator[tuple[str, int]]:
        """Gives who runs the body, and with which i. Runs with different names may be on different threads."""
        if "for" in self.directive:
            yield from ((f"iteration {i} of {position}", i) for i in self.iterations)
        elif "single" in self.directive:
            yield f"single {position}", 0
        else:
            yield from ((f"thread {thread}", 0) for thread in range(1 if self.directive == "master" else 2))


class Access(NamedTuple):
    run: str
    by: Statement


def random_statement(dice: Random, iterations: range, usual: Statement | None) -> Statement:
    """Most statements resemble the usual one, so that many programs are right, or nearly so."""
    target = dice.choice(["scalar", "a", "a", "a", "b"])
    stride = dice.choice([1, 1, 1, 2, 2, 3, 4, -1, -2, 0])
    protection = dice.choice(["", "", "", "", "atomic", "lock", "critical", "critical(other)"])
    if usual and dice.random() < 0.6:
        stride, protection = usual.stride, usual.protection
    offset = dice.choice([0, 0, 0, 1, 2, 3, dice.randrange(40)]) - min(stride, 0) * max(iterations)
    width = dice.choice([1, 1, 1, 1, 2, 3])
    if target == "scalar":
        stride, offset, width = 0, 0, 1
    is_guarded = len(iterations) > 1 and dice.random() < 0.35
    guard = Guard(dice.choice(["<", ">=", "==", "%"]), dice.choice(iterations)) if is_guarded else None
    action = dice.choice(["read", "read", "write", "update"])
    helper = dice.choice(["", "", "", "followed", "summarised"])
    return Statement(target, action, stride, offset, width, guard, protection, helper)


def random_construct(dice: Random, directive: str) -> Construct:
    iterations = range(1)
    if "for" in directive:
        first, step = dice.choice([0, 0, 1, 5]), dice.choice([1, 1, 1, 2, 3])
        iterations = range(first, first + step * dice.randint(2, 24), step)[:: dice.choice([1, 1, 1, -1])]
    body: list[Statement] = []
    for _ in range(0 if directive == "barrier" else dice.randint(1, 3)):
        body.append(random_statement(dice, iterations, body[0] if body else None))
    return Construct(directive, iterations, body)


def random_program(dice: Random) -> list[Construct]:
    if dice.random() < 0.6:
        return [random_construct(dice, "parallel for")]
    loop = "for schedule(dynamic)"
    directives = [loop, loop, loop + " nowait", "single", "single nowait", "master", "barrier", ""]
    return [random_construct(dice, dice.choice(directives)) for _ in range(dice.randint(2, 4))]


def races_in(program: list[Construct]) -> dict[str, bool]:
    """Gives each target that has a race, and whether one of them must be found."""
    accesses = defaultdict(list)
    phase = 0
    for position, construct in enumerate(program):
        for (run, i), statement in itertools.product(construct.runs(position), construct.body):
            for element in statement.elements(i):
                accesses[phase, statement.target, element].append(Access(run, statement))
        phase += construct.ends_in_barrier()
    races: dict[str, bool] = defaultdict(bool)
    for (_, target, _), together in accesses.items():
        for one, other in itertools.combinations(together, 2):
            is_protected = one.by.protection and one.by.protection == other.by.protection
            if one.run != other.run and not one.by.action == other.by.action == "read" and not is_protected:
                races[target] |= one.by.is_plain() and other.by.is_plain()
    return dict(races)


def source_of(program: list[Construct], name: str) -> list[tuple[str, str]]:
    """Gives each line with the target that it accesses, if any."""
    helpers = [(f"int {name}_scalar, {name}_a[999], {name}_b[999];", "")]
    is_team = program[0].directive != "parallel for"
    lines = [(f"void {name}(void) {{", ""), ("#pragma omp parallel" if is_team else "", ""), ("{", "")]
    for construct in program:
        lines.append((f"#pragma omp {construct.directive}" if construct.directive else "", ""))
        each = construct.iterations
        loop = f"for (int i = {each.start}; i {'<' if each.step > 0 else '>'} {each.stop}; i += {each.step}) {{"
        lines.append((loop if "for" in construct.directive else "{ const int i = 0;", ""))
        for statement in construct.body:
            array = f"{'&' * (statement.target == 'scalar')}{name}_{statement.target}"
            if not statement.helper:
                lines += [(line, statement.target) for line in statement.code(array)]
                continue
            helper = f"{name}_helper{len(helpers)}"
            weight = "TOO_HEAVY_TO_FOLLOW" if statement.helper == "summarised" else ""
            definition = [f"static void {helper}(int *p, int i) {{ {weight}", *statement.code("p"), "}"]
            helpers += [(line, statement.target) for line in definition]
            lines.append((f"{helper}({array}, i);", ""))
        lines.append(("}", ""))
    return [*helpers, *lines, ("}}", "")]


def compare(file: Path, dice: Random) -> Counter[str]:
    programs = {f"program{number}": random_program(dice) for number in range(PROGRAMS_PER_FILE)}
    lines = [(line, "", "") for line in PRELUDE.splitlines()]
    for name, program in programs.items():
        lines += [(line, name, target) for line, target in source_of(program, name)]
    file.write_text("".join(line + "\n" for line, _, _ in lines))
    reported = defaultdict(set)
    for finding in lint([file]):
        _, name, target = lines[finding.line - 1]
        if not target:
            sys.exit(f"{finding} is at no access")
        reported[name].add(target)
    outcomes: Counter[str] = Counter()
    for name, program in programs.items():
        races = races_in(program)
        for target in sorted({statement.target for construct in program for statement in construct.body}):
            if target in reported[name]:
                outcome = "found" if target in races else "FALSE ALARM"
            else:
                outcome = "right" if target not in races else "MISSED" if races[target] else "beyond the search"
            outcomes[outcome] += 1
            if outcome.isupper():
                print(f"{outcome}: {name}_{target} in {file}", *(line for line, _ in source_of(program, name)), sep="\n")
    return outcomes


def main(folder: str) -> None:
    dice = Random(SEED)
    outcomes: Counter[str] = Counter()
    for number in range(SCALE):
        outcomes += compare(Path(folder) / f"programs{number}.c", dice)
    print(f"seed {SEED}: {dict(outcomes)}")
    sys.exit(any(map(str.isupper, outcomes)) or not outcomes["found"] or not outcomes["right"])


main(*sys.argv[1:])
