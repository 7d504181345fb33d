// What libFuzzer calls. MATCH3_FUZZ_TARGET names the target, and its samples go into the folder MATCH3_FUZZ_CORPUS.

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "tests/fuzz/targets.hpp"

namespace {

const match3::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const char* name = std::getenv("MATCH3_FUZZ_TARGET");
    for (const auto* target : match3::fuzz::all_targets) {
        if (name != nullptr && target->name == name) chosen = target;
    }
    if (chosen == nullptr) {
        std::cerr << "MATCH3_FUZZ_TARGET must name a target in tests/fuzz/targets.hpp\n";
        std::exit(2);
    }
    const char* corpus = std::getenv("MATCH3_FUZZ_CORPUS");
    if (corpus == nullptr) return 0;
    int number = 0;
    for (const std::string& sample : chosen->samples()) {
        std::ofstream(std::string(corpus) + "/sample-" + std::to_string(++number), std::ios::binary) << sample;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
