#!/usr/bin/env bash
# Fails if the schema has changed in a way that breaks a program written against any release.
set -euo pipefail
cd "$(dirname "$0")/.."
for released in tests/release/*/schema.binpb; do
    node_modules/.bin/buf breaking proto --against "$released"
done
