#!/usr/bin/env bash
# Builds the C SDK for Windows with mingw-w64, and leaves its .zip in build/windows/package/.
set -euo pipefail
cd "$(dirname "$0")/.."
cmake -S . -B build/windows -G Ninja --toolchain "$PWD/cmake/windows.cmake" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' -DMATCH3_BUILD_PROGRAMS=OFF \
    -DMATCH3_WARNINGS_AS_ERRORS="${CI:-OFF}"
cmake --build build/windows --parallel "${JOBS:-$(nproc)}" --target match3_sdk
rm -rf build/windows/package
cpack --config build/windows/CPackConfig.cmake
