"""Holds the built-in tables to the real headers: check_tables.py CHECK_TABLES DEPS_PREFIX CASE"""

import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TABLES = HERE.parents[1] / "checks" / "model" / "libraries"
SKIPPED = 77

# The tables that each source in Inputs has the headers for.
SOURCES = {
    "standard": ["std-*", "posix", "openmp", "libcurl", "libpq", "sqlite"],
    "onetbb": ["onetbb"],
    "taskflow": ["taskflow"],
    "asio": ["asio"],
    "qt": ["qt-*"],
    "grpc": ["grpc"],
    "others": ["abseil", "boost", "eigen", "fmt", "kokkos", "opencv"],
}
# The cases whose headers come from conda-forge, and the folder that each needs.
FROM_CONDA = {"onetbb-newest": "oneapi", "taskflow": "taskflow"}


def tables_for(source):
    return [table for pattern in SOURCES[source] for table in sorted(TABLES.glob(pattern + ".yaml"))]


def own_flags(file):
    if not file.stem.endswith("-libcxx"):
        return []
    libcxx = min(Path("/usr/lib").glob("llvm-*/include/c++/v1"))
    return ["-nostdinc++", f"-isystem{libcxx}", "-D_LIBCPP_ENABLE_EXPERIMENTAL"]


def expected_faults(case):
    listed = HERE / "Inputs" / f"{case}.undeclared"
    lines = listed.read_text().splitlines() if listed.exists() else []
    return {line for line in lines if line and not line.startswith("#")}


def main(tool, deps, case):
    covered = {table for source in SOURCES for table in tables_for(source)}
    if unchecked := set(TABLES.glob("*.yaml")) - covered:
        sys.exit(f"no headers are named for {sorted(map(str, unchecked))}")

    source = case.removesuffix("-newest")
    tables = tables_for(source) if source in SOURCES else [HERE / "Inputs" / f"{source}.yaml"]
    qt = Path("/usr/include", sysconfig.get_config_var("MULTIARCH"), "qt6")
    folders = [qt, *(f"/usr/include/{name}" for name in ["postgresql", "eigen3", "opencv4", "trilinos"])]
    if case in FROM_CONDA:
        folders.insert(0, Path(deps, "include"))
        if not deps or not (folders[0] / FROM_CONDA[case]).is_dir():
            print(f"skipped {case}: its headers come from conda-forge, and are not installed")
            sys.exit(1 if os.environ.get("CI") else SKIPPED)

    with tempfile.TemporaryDirectory() as omp:
        # The versions of libomp conflict, so one version's omp.h serves every LLVM.
        Path(omp, "omp.h").symlink_to(max(Path("/usr/lib").glob("llvm-*/lib/clang/*/include/omp.h")))
        flags = ["-std=c++20", "-fPIC", "-w", *(f"-isystem{folder}" for folder in [*folders, omp])]
        # Headers that cannot share a source file have one each, and any of them may declare a name.
        files = (HERE / "Inputs").glob(f"{source}*.cpp")
        outputs = [subprocess.check_output([tool, file, *tables, "--", *own_flags(file), *flags], text=True) for file in files]

    found = set.intersection(*(set(output.splitlines()) for output in outputs))
    expected = expected_faults(case)
    for fault in sorted(found - expected):
        print(fault)
    for fault in sorted(expected - found):
        print(f"listed in {case}.undeclared, but not found: {fault}")
    sys.exit(found != expected)


if __name__ == "__main__":
    main(*sys.argv[1:])
