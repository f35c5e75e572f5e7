#!/bin/sh
expected=$1
shift
forkjoin-tidy "$@" 2>&1
status=$?
[ "$status" = "$expected" ] && exit
echo "forkjoin-tidy exited with $status, not $expected" >&2
exit 1
