// The C interface to level files.
#include <deque>

#include "match3/level_file/level_file.hpp"
#include "match3/replay/record.hpp"
#include "match3/verify.h"

namespace match3 {
namespace {

/// Holds all that the caller's pointers lead to.
class OwnedLevel : public match3_level {
public:
    OwnedLevel() : match3_level{.id = "", .title = "", .hash = ""} {}

    void add(const FileProblem& problem) {
        problems_.push_back({static_cast<std::uint32_t>(problem.line()), keep(problem.message())});
        problem_list_.push_back(&problems_.back());
        problems = problem_list_.data();
        ++problem_count;
    }

    void describe(const LevelFile& file) {
        const LevelSpec& spec = file.level->spec();
        id = keep(file.id);
        title = keep(file.look.title);
        hash = keep(to_hex(sha256({encode_level(spec)})));
        rules_version = spec.rules;
        width = static_cast<std::uint32_t>(spec.board.width());
        height = static_cast<std::uint32_t>(spec.board.height());
        move_limit = spec.moves;
        time_limit_seconds = spec.seconds;
        goal_score = spec.goal.score;
    }

private:
    const char* keep(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }

    std::deque<std::string> texts_;
    std::deque<match3_level_problem> problems_;
    std::vector<const match3_level_problem*> problem_list_;
};

}  // namespace
}  // namespace match3

using namespace match3;

const match3_level* match3_level_load(const char* text, size_t size, const char* name) {
    auto level = std::make_unique<OwnedLevel>();
    const std::string path = name ? name : "level.toml";
    try {
        level->describe(parse_level({text, size}, path));
    } catch (const FileProblem& first) {
        for (const FileProblem& problem : check_level({text, size}, path)) level->add(problem);
        if (level->problem_count == 0) level->add(first);
    }
    return level.release();
}

void match3_level_free(const match3_level* level) {
    delete static_cast<const OwnedLevel*>(level);
}
