"""Configures lit. Run tests with `build/bin/lit PATH...`; test/README.md lists the substitutions."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

if "site" not in lit_config.params:
    lit_config.fatal("run the tests with build/bin/lit")
lit_config.load_config(config, lit_config.params["site"])

tests = Path(__file__).resolve().parent
root = tests.parent
build = Path(config.build_dir)

config.name = "forkjoin-tidy"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs", "model", "runtime", "support", "symbolic"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")


def alone(name, *paths):
    """Returns a folder of links to these paths, free of the headers that lie beside them."""
    folder = build / "test" / "include" / name
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        link = folder / path.name
        if link.resolve() != path.resolve():
            link.unlink(missing_ok=True)
            link.symlink_to(path)
    return str(folder)


def substitute(name, *words):
    config.substitutions.append((name + r"(?![\w-])", shlex.join(map(str, words))))


def optional(feature, present):
    if present:
        config.available_features.add(feature)
    elif os.environ.get("CI"):
        lit_config.fatal(f"{feature} is missing, and CI allows no skipped test")


deps = Path(config.deps_prefix or build / "no-deps")
for feature, folders in {"taskflow": ["taskflow"], "newest-tbb": ["oneapi", "tbb"]}.items():
    headers = [deps / "include" / folder for folder in folders]
    optional(feature, headers[0].is_dir())
    substitute("%" + feature, "-isystem" + alone(feature, *headers))
optional("actionlint", (deps / "bin" / "actionlint").is_file())
config.available_features.add("llvm-" + config.llvm_version)

plugin = build / "lib" / "forkjoin-tidy.so"
tidy = Path(config.llvm_tools_dir) / "clang-tidy"
check = [sys.executable, tests / "support" / "check.py"]
substitute("%check-fix", *check, "--fix")
substitute("%check", *check)
substitute("%plugin", plugin)
substitute("%tidy", tidy)
substitute("%forkjoin-tidy", build / "bin" / "forkjoin-tidy")
substitute("%forkjoin-clangd", build / "bin" / "forkjoin-clangd")
substitute("%dump-facts", build / "bin" / "forkjoin-dump-facts")
substitute("%fj", f"-I{root / 'runtime' / 'include'}")
# The versions of libc++ conflict too. The oldest suits every newer Clang.
libcxx = min(Path("/usr/lib").glob("llvm-*/include/c++/v1"), default=None)
optional("libcxx", libcxx)
substitute("%libcxx", "-nostdinc++", f"-isystem{libcxx}", "-D_LIBCPP_ENABLE_EXPERIMENTAL")
substitute("%qt", *(f"-isystem{folder}" for folder in Path("/usr/include").glob("*/qt6")))
substitute("%actionlint", deps / "bin" / "actionlint")
substitute("%python", sys.executable)
substitute("%build", build)
substitute("%root", root)

# The versions of libomp conflict, so one version's omp.h serves every LLVM.
omp = alone("omp", *sorted(Path("/usr/lib").glob("llvm-*/lib/clang/*/include/omp.h"))[-1:])
config.environment.update(
    PATH=os.pathsep.join([config.llvm_tools_dir, os.environ["PATH"]]),
    C_INCLUDE_PATH=omp,
    CPLUS_INCLUDE_PATH=omp,
    PYTHONPATH=str(tests / "support"),
    PYTHONDONTWRITEBYTECODE="1",
    FORKJOIN_ROOT=str(root),
    LLVM_VERSION=config.llvm_version,
    FJ_DEPS_PREFIX=config.deps_prefix,
    FORKJOIN_BUILD_DIR=str(build),
    FORKJOIN_COMPARE_TOOLS=os.environ.get("FORKJOIN_COMPARE_TOOLS", "0"),
    FORKJOIN_TEST_SEED=os.environ.get("FORKJOIN_TEST_SEED", "1"),
    FORKJOIN_TEST_SCALE=os.environ.get("FORKJOIN_TEST_SCALE", "1"),
)
