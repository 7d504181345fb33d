// Keeps the fuzzer's targets working between its runs, and what it has found from coming back.

#include "tests/fuzz/targets.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>

namespace match3::fuzz {
namespace {

class FuzzTarget : public testing::TestWithParam<const Target*> {};

TEST_P(FuzzTarget, SurvivesItsSamplesDamagedAndWhatOnceBrokeIt) {
    const Target& target = *GetParam();
    const std::vector<std::string> samples = target.samples();
    ASSERT_GE(samples.size(), 5U);
    std::mt19937 random(1);
    for (std::size_t round = 0; round < samples.size() + 200; ++round) {
        std::string input = samples[round % samples.size()];
        if (round >= samples.size()) input[random() % input.size()] = static_cast<char>(random());
        EXPECT_NO_THROW(target.run(input)) << "round " << round;
    }
    std::error_code none_found;
    for (const auto& file :
         std::filesystem::directory_iterator(MATCH3_FOUND "/" + std::string(target.name), none_found)) {
        std::ifstream stream(file.path(), std::ios::binary);
        EXPECT_NO_THROW(target.run(std::string(std::istreambuf_iterator<char>(stream), {}))) << file;
    }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(all_targets),
                         [](const auto& each) { return std::string(each.param->name); });

}  // namespace
}  // namespace match3::fuzz
