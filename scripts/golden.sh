#!/usr/bin/env bash
# Builds the rules with one toolchain at one level of optimization, and plays the golden games there.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")

usage() {
    echo "usage: scripts/golden.sh g++|clang++|arm64|wasm -O0|-O3 [BUILD_FOLDER]" >&2
    exit 2
}

(($# == 2 || $# == 3)) || usage
toolchain=$1 flags=$2 folder=${3:-$root/build/golden/$1$2}
configure=(cmake)
case $toolchain in
g++ | clang++)
    configure+=(-DCMAKE_CXX_COMPILER="$toolchain")
    ;;
arm64)
    configure+=(--toolchain "$root/cmake/aarch64.cmake")
    ;;
wasm)
    # Debian's Emscripten does not find its own JavaScript modules otherwise.
    export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
    configure=(emcmake cmake -DCMAKE_CROSSCOMPILING_EMULATOR=node)
    ;;
*)
    usage
    ;;
esac

"${configure[@]}" -S "$root/tests/golden/portable" -B "$folder" -G Ninja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$flags" >/dev/null
echo "golden: $toolchain $flags"
cmake --build "$folder" --parallel "$(nproc)" --target check
