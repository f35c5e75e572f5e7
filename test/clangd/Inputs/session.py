"""Drives forkjoin-clangd as an editor does. Run one class by giving its name."""

import json
import os
import random
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from lsp import Server

ROOT = Path(os.environ["FORKJOIN_ROOT"])
CLANGD = Path(os.environ["FORKJOIN_BUILD_DIR"]) / "bin" / "forkjoin-clangd"
COMMAND = CLANGD.with_name("forkjoin-tidy")
FLAGS = ["-std=c++20", f"-I{ROOT / 'runtime' / 'include'}"]
TBB_EXAMPLES = Path("/usr/share/doc/libtbb-dev/examples")
RACE = "forkjoin-shared-accumulator"
BLOCKS = "forkjoin-blocking-call"

POOL = """\
#include <fj/annotations.h>
#include <stddef.h>
template <class Body> FJ_PARALLEL_FOR void each(size_t count, Body body) { body(count); }
struct Group {
  template <class Body> FJ_FORK void run(Body body) { body(); }
  template <class Body> FJ_RUN_AND_JOIN void run_and_wait(Body body) { body(); }
  FJ_JOIN void wait();
};
"""
RACY = """\
#include "pool.h"
double sum(int *out, int total) {
  each(8, [&](size_t i) { total += out[i]; });
  return 1.0 * (total / 3);
}
"""
SLEEPY = """\
#include "pool.h"
#include <unistd.h>
void idle() { each(8, [](size_t) { sleep(1); }); }
"""


def codes(diagnostics):
    return sorted((each["code"], each["range"]["start"]["line"] + 1) for each in diagnostics)


def apply_edits(text, edits):
    lines = text.splitlines(keepends=True)

    def offset(position):
        return sum(map(len, lines[: position["line"]])) + position["character"]

    for edit in sorted(edits, key=lambda each: -offset(each["range"]["start"])):
        text = text[: offset(edit["range"]["start"])] + edit["newText"] + text[offset(edit["range"]["end"]) :]
    return text


class Project(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" é")))
        self.write("pool.h", POOL)

    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode())
        return self.folder / name

    def start(self, *arguments):
        return self.enterContext(Server(CLANGD, *arguments, flags=FLAGS))

    def shown(self, text, *arguments):
        server, source = self.start(*arguments), self.write("main.cpp", text)
        server.open(source)
        return server.diagnostics(source)


class Configuration(Project):
    STOCK = ("bugprone-integer-division", 4)

    def test_none_shows_our_checks_and_the_stock_ones(self):
        self.assertEqual(codes(self.shown(RACY)), [self.STOCK, (RACE, 3)])

    def test_clang_tidy_file_that_adds_checks_keeps_ours(self):
        self.write(".clang-tidy", "Checks: bugprone-integer-division")
        self.assertEqual(codes(self.shown(RACY)), [self.STOCK, (RACE, 3)])

    def test_clang_tidy_file_turns_ours_off(self):
        self.write(".clang-tidy", "Checks: -*,bugprone-integer-division")
        self.assertEqual(codes(self.shown(RACY)), [self.STOCK])

    def test_clangd_file_turns_one_off(self):
        self.write(".clangd", f"Diagnostics: {{ClangTidy: {{Remove: {RACE}, Add: bugprone-integer-division}}}}")
        self.assertEqual(codes(self.shown(RACY)), [self.STOCK])

    def test_flag_turns_all_off(self):
        self.assertEqual(self.shown(RACY, "--clang-tidy=false"), [])

    def test_option(self):
        self.assertEqual(codes(self.shown(SLEEPY)), [(BLOCKS, 3)])
        self.write(".clangd", f"Diagnostics: {{ClangTidy: {{CheckOptions: {{{BLOCKS}.IgnoredKinds: sleep}}}}}}")
        self.assertEqual(self.shown(SLEEPY), [])

    def test_bad_model_file_shows_until_it_is_mended(self):
        self.write(".clang-tidy", "CheckOptions: {forkjoin.ModelFiles: model.yaml}")
        self.write("model.yaml", "version: 1\nlibrary: ours\nfunctoins: []\n")
        server, source = self.start(), self.write("main.cpp", SLEEPY)
        server.open(source)
        [error] = server.diagnostics(source)
        self.assertEqual(error["severity"], 1)
        self.assertRegex(error["message"], r"model\.yaml:3:.*functoins")
        self.write("model.yaml", "version: 1\nlibrary: ours\n")
        server.edit(source, SLEEPY + "\n")
        self.assertEqual(codes(server.diagnostics(source)), [(BLOCKS, 3)])


class Editing(Project):
    def test_finding_follows_the_unsaved_text(self):
        server, source = self.start(), self.write("main.cpp", RACY)
        server.open(source)
        self.assertIn((RACE, 3), codes(server.diagnostics(source)))
        server.edit(source, RACY.replace("total += out[i]", "out[i] += total"))
        self.assertNotIn((RACE, 3), codes(server.diagnostics(source)))
        server.edit(source, "\n" + RACY)
        self.assertIn((RACE, 4), codes(server.diagnostics(source)))

    def test_crlf_and_byte_order_mark(self):
        self.assertEqual(codes(self.shown("\ufeff" + SLEEPY.replace("\n", "\r\n"))), [(BLOCKS, 3)])

    def test_notes_lead_into_a_header(self):
        header = self.write("helper.h", '#include "pool.h"\n#include <unistd.h>\ninline void rest() { sleep(1); }\n')
        [found] = self.shown('#include "helper.h"\nvoid run() { each(8, [](size_t) { rest(); }); }\n')
        places = [note["location"] for note in found["relatedInformation"]]
        self.assertIn((header.as_uri(), 2), [(place["uri"], place["range"]["start"]["line"]) for place in places])

    def test_quick_fix(self):
        text = """\
#include "pool.h"
void left(), right();
void both() {
  Group group;
  group.run([] { left(); });
  group.run([] { right(); });
  group.wait();
}
"""
        server, source = self.start(), self.write("main.cpp", text)
        server.open(source)
        [found] = server.diagnostics(source)
        actions = server.ask("codeAction", source, range=found["range"], context={"diagnostics": [found]})
        [fix] = [action for action in actions if action["kind"] == "quickfix"]
        fixed = apply_edits(text, fix["edit"]["changes"][source.as_uri()])
        self.assertIn("group.run_and_wait([] { right(); });", fixed)
        server.edit(source, fixed)
        self.assertEqual(server.diagnostics(source), [])

    def test_many_files_at_once(self):
        server = self.start("-j=4")
        sources = [self.write(f"file{number}.cpp", "\n" * number + SLEEPY) for number in range(8)]
        for source in sources:
            server.open(source)
        for turn in range(5):
            for number, source in enumerate(sources):
                self.assertEqual(codes(server.diagnostics(source)), [(BLOCKS, 3 + number + turn)])
            for number, source in enumerate(sources):
                server.edit(source, "\n" * (number + turn + 1) + SLEEPY)

    def test_completion_and_navigation(self):
        server, source = self.start(), self.write("main.cpp", RACY)
        server.open(source)
        server.diagnostics(source)
        [target] = server.ask("definition", source, position={"line": 2, "character": 3})
        self.assertEqual(target["uri"], (self.folder / "pool.h").as_uri())
        offered = server.ask("completion", source, position={"line": 3, "character": 19})
        self.assertIn("total", [item["insertText"] for item in offered["items"]])

    def test_stock_refactorings(self):
        server, source = self.start(), self.write("main.cpp", "auto half = 0.5;\n")
        server.open(source)
        word = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 4}}
        actions = server.ask("codeAction", source, range=word, context={"diagnostics": []})
        self.assertIn("Replace with deduced type", [action["title"] for action in actions])

    def test_deep_call_chain(self):
        """The server's threads have stacks of their own."""
        chain = "".join(f"void step{number + 1}() {{ step{number}(); }}\n" for number in range(1000))
        text = SLEEPY.replace("sleep(1)", "step1000()").replace("void idle", f"void step0() {{ sleep(1); }}\n{chain}void idle")
        self.assertEqual([code for code, _ in codes(self.shown(text))], [BLOCKS])


class OtherFiles(Project):
    HELPERS = """\
#include "helpers.h"
#include <unistd.h>
void rest() { sleep(1); }
void count() { add(); }
"""
    TOTALS = '#include "helpers.h"\nint total;\nvoid add() { total += STEP; }\n'

    def setUp(self):
        super().setUp()
        self.write("helpers.h", '#include "pool.h"\n#define STEP 1\nvoid rest(), count(), add(), later();\n')
        self.helpers = self.write("helpers.cpp", self.HELPERS)
        self.totals = self.write("totals.cpp", self.TOTALS)
        self.source = self.write("main.cpp", self.calling(""))
        self.configure()
        self.cache = self.folder / "build" / ".cache" / "forkjoin-tidy"
        self.server = self.start()
        self.server.open(self.source)
        self.edits = 0

    def configure(self, *flags):
        names = ["main.cpp", "helpers.cpp", "totals.cpp"]
        entries = [{"directory": str(self.folder), "file": name, "arguments": ["c++", *FLAGS, *flags, name]} for name in names]
        (self.folder / "build").mkdir(exist_ok=True)
        self.write("build/compile_commands.json", json.dumps(entries))

    def command(self, *arguments):
        return subprocess.Popen([COMMAND, "--fail-on=never", *arguments], cwd=self.folder, stdout=subprocess.DEVNULL)

    def run_command(self, *arguments):
        self.assertEqual(self.command(*arguments).wait(), 0)

    @staticmethod
    def calling(call):
        return f'#include "helpers.h"\nvoid run() {{\n  each(8, [](size_t) {{ {call} }});\n}}\n'

    def typed(self, call):
        self.edits += 1
        self.server.edit(self.source, self.calling(call) + f"// {self.edits}\n")
        return self.server.diagnostics(self.source)

    def test_typed_calls_show_findings_that_lead_to_other_files(self):
        self.assertEqual(self.typed("rest(); count();"), [])
        self.run_command()
        for call, check, there in ("rest();", BLOCKS, self.helpers), ("count();", RACE, self.totals):
            [found] = self.typed(call)
            self.assertEqual(codes([found]), [(check, 3)])
            places = [note["location"] for note in found["relatedInformation"]]
            self.assertIn((there.as_uri(), 2), [(place["uri"], place["range"]["start"]["line"]) for place in places])
        self.assertEqual(self.typed(""), [])

    def test_nolint_in_the_other_file(self):
        self.write("totals.cpp", self.TOTALS.replace("STEP; }", "STEP; } // NOLINT"))
        self.run_command()
        self.assertEqual(codes(self.typed("rest(); count();")), [(BLOCKS, 3)])

    def test_nothing_is_reported_from_old_code(self):
        self.run_command()
        self.assertEqual(codes(self.typed("count();")), [(RACE, 3)])
        self.write("totals.cpp", self.TOTALS.replace("total += STEP", "(void)(total)"))
        self.assertEqual(codes(self.typed("rest(); count();")), [(BLOCKS, 3)])
        self.write("totals.cpp", self.TOTALS)
        self.assertEqual(codes(self.typed("count();")), [(RACE, 3)])
        self.configure("-DOTHER")
        self.assertEqual(self.typed("count();"), [])
        self.configure()
        self.write("pool.h", POOL + "\n")
        self.assertEqual(self.typed("count();"), [])

    def test_a_run_on_one_file_keeps_the_others(self):
        self.run_command()
        self.run_command("main.cpp")
        self.assertEqual(codes(self.typed("count();")), [(RACE, 3)])

    def test_saving_refreshes_the_entry(self):
        self.run_command()
        self.server.open(self.totals)
        self.server.diagnostics(self.totals)
        self.assertEqual(self.typed("later();"), [])
        self.write("totals.cpp", self.TOTALS + "void later() { ++total; }\n")
        self.server.notify("textDocument/didSave", {"textDocument": {"uri": self.totals.as_uri()}})
        # The server's watchdog ends the wait.
        while not (found := self.typed("later();")):
            time.sleep(0.05)
        self.assertEqual(codes(found), [(RACE, 3)])

    def test_damaged_cache_while_the_command_rebuilds_it(self):
        self.run_command()
        for path in sorted(self.cache.glob("[!.]*")):
            path.write_bytes(path.read_bytes()[:-3])
            self.assertIn(codes(self.typed("count();")), ([], [(RACE, 3)]))
        self.assertEqual(self.typed("count();"), [])
        running = self.command()
        while running.poll() is None:
            self.assertIn(codes(self.typed("count();")), ([], [(RACE, 3)]))
        self.assertEqual(codes(self.typed("count();")), [(RACE, 3)])


class HalfTyped(Project):
    def replay(self, source, cuts):
        """Cuts the file short, or cuts a piece out, at seeded places below its includes."""
        text = source.read_text()
        start = text.index("\n", text.rindex("#include")) + 1
        server = self.enterContext(Server(CLANGD, flags=[*FLAGS, "-fopenmp", f"-I{source.parent}", f"-I{TBB_EXAMPLES}"]))
        copy = self.write(source.name, text)
        server.open(copy)
        whole = server.diagnostics(copy)
        self.assertEqual([each for each in whole if each["severity"] == 1], [])
        choose = random.Random(1)
        for number in range(cuts):
            cut = choose.randrange(start, len(text))
            rest = text[cut + choose.randrange(1, 30) :] if number % 2 else ""
            server.edit(copy, text[:cut] + rest)
            server.diagnostics(copy)
        server.edit(copy, text)
        self.assertEqual(server.diagnostics(copy), whole)
        return [code for code, _ in codes(whole)]

    def test_fj(self):
        self.assertIn(RACE, self.replay(ROOT / "examples" / "mistakes.cpp", 30))

    def test_onetbb(self):
        self.assertIn(RACE, self.replay(ROOT / "test" / "clangd" / "templates.cpp", 30))

    def test_onetbb_example(self):
        self.replay(TBB_EXAMPLES / "task_group" / "sudoku" / "sudoku.cpp", 40)

    def test_openmp(self):
        self.assertIn(RACE, self.replay(Path(__file__).with_name("openmp.cpp"), 200))


if __name__ == "__main__":
    unittest.main()
