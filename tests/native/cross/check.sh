#!/usr/bin/env bash
# Builds the client library for ARM64, and runs its tests and the native example under qemu-user.
# The example plays against build/release/bin/match3-server. "./dev deep client_arm64" runs this.
set -euo pipefail
cd "$(dirname "$0")/../../.."
build=$PWD/build/arm64-client
libraries=$build/packages/usr/lib/aarch64-linux-gnu

# The tests need three libraries for ARM64. Unpacking them here leaves the system's packages as they are.
if [[ ! -d $libraries ]]; then
    mkdir -p "$build/apt/partial"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Dir::State::Lists="$build/apt" -o Dir::State::Status=/dev/null -o Dir::Cache="$build/apt")
    "${apt[@]}" update
    (cd "$build" && "${apt[@]}" download libgtest-dev libgmock-dev libprotobuf-dev)
    for package in "$build"/*.deb; do dpkg-deb --extract "$package" "$build/packages"; done
fi

cmake -S tests/native/cross -B "$build" -G Ninja --toolchain "$PWD/cmake/aarch64.cmake" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DMATCH3_WARNINGS_AS_ERRORS=ON -DGTest_DIR="$libraries/cmake/GTest" \
    -DProtobuf_LIBRARY="$libraries/libprotobuf.a" -DMATCH3_TESTED_SERVER="$PWD/build/release/bin/match3-server"
cmake --build "$build" --parallel "$(nproc)"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
