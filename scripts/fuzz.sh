#!/usr/bin/env bash
# usage: fuzz.sh TARGET [SECONDS]
# Runs one of the targets in tests/fuzz/. An input that breaks it is left in tests/fuzz/found/, where it is a test.
set -euo pipefail
cd "$(dirname "$0")/.."
export MATCH3_FUZZ_TARGET=$1 MATCH3_FUZZ_CORPUS=build/sanitize/corpus/$1
found=tests/fuzz/found/$1/
log=build/sanitize/$1.log
mkdir -p "$MATCH3_FUZZ_CORPUS" "$found"
if ! build/sanitize/bin/match3-fuzzer "$MATCH3_FUZZ_CORPUS" -max_total_time="${2:-600}" -max_len=16384 -timeout=30 \
    -artifact_prefix="$found" >"$log" 2>&1; then
    tail -n 60 "$log" >&2
    exit 1
fi
echo "$1: $(grep -a DONE "$log")"
