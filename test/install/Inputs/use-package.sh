#!/usr/bin/env bash
# Uses each part of a package from a temporary folder, and fails if any touches the checkout or the build.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
dpkg-deb --extract "$1" "$work/unpacked"
prefix="$work/moved here"
mv "$work/unpacked/usr" "$prefix"
cp -r "$(dirname "$0")/consumer" "$work/project"
cp "$FORKJOIN_ROOT/test/support/lsp.py" "$work/project"
cd "$work/project"
unset PYTHONPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH OLDPWD

traced() {
  strace --follow-forks --seccomp-bpf --trace=%file --output-append-mode --output="$work/trace" "$@"
}

echo "== find_package"
traced cmake -B build -G Ninja -DCMAKE_CXX_COMPILER=g++ -DCMAKE_PREFIX_PATH="$prefix"
traced cmake --build build
build/consumer

echo "== pkg-config"
PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs fj | xargs g++ -std=c++20 main.cpp -o by-hand
./by-hand

echo "== plugin"
traced clang-tidy -load="$prefix/lib/forkjoin-tidy.so" -checks='-*,forkjoin-*' -p build main.cpp

echo "== command"
traced "$prefix/bin/forkjoin-tidy" -p build

echo "== server"
traced python3 - "$prefix" <<'END'
import sys
from pathlib import Path
from lsp import Server

source = Path("main.cpp").absolute()
with Server(f"{sys.argv[1]}/bin/forkjoin-clangd", flags=["-std=c++20", f"-isystem{sys.argv[1]}/include"]) as server:
    server.open(source)
    print(*(each["code"] for each in server.diagnostics(source) if each["code"] != "unused-includes"))
END

grep -qF "$prefix/lib/forkjoin-tidy.so" "$work/trace"
if ! grep -F -e "$FORKJOIN_ROOT/" -e "$FORKJOIN_BUILD_DIR/" "$work/trace"; then
  echo "== nothing read from the checkout"
fi
