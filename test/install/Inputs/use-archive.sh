#!/usr/bin/env bash
# Usage: use-archive.sh FOLDER. Runs what is installed there in a root that holds nothing else but the C library.
set -euo pipefail
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
mkdir -p "$root"/{opt,tmp,proc/self,project}
cp -a "$1" "$root/opt/moved here"
mapfile -t system < <(ldd "$1/bin/forkjoin-tidy" | grep -oE '/[^ ]*/(libc\.|libm\.|libdl\.|libpthread\.|librt\.|ld-linux)[^ ]*')
cp -L --parents "${system[@]}" "$root"
{ printf '#include <omp.h>\n#include <stddef.h>\n' && cat "$FORKJOIN_ROOT/test/driver/Inputs/race.c"; } >"$root/project/race.c"
printf '%s\n' -fopenmp -ffreestanding >"$root/project/compile_flags.txt"
# omp.h takes nothing from the C library's headers that it needs.
mkdir -p "$root/usr/include" && touch "$root/usr/include/stdlib.h"
unset C_INCLUDE_PATH CPLUS_INCLUDE_PATH

jailed() {
  local as_root=() program="/opt/moved here/bin/$1"
  ((EUID == 0)) || as_root=(unshare --map-root-user)
  # The loader finds the libraries by this link, and a container may not mount /proc.
  ln -sf "$program" "$root/proc/self/exe"
  TMPDIR=/tmp "${as_root[@]}" /usr/sbin/chroot "$root" "$program" "${@:2}" 2>&1
}

echo "== command"
jailed forkjoin-tidy --fail-on=never /project/race.c -- -fopenmp -ffreestanding
echo "== server"
echo 'Checks: forkjoin-*
WarningsAsErrors: "*"' >"$root/project/.clang-tidy"
jailed forkjoin-clangd --check=/project/race.c --check-lines=1 || true
