#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <set>

#include "match3/level_file/level_file.hpp"
#include "tools/commands.hpp"
#include "tools/file_walk.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

std::vector<FileProblem> problems_in(const std::string& file) {
    try {
        return check_level(read_file(file, max_level_bytes), file);
    } catch (const UnreadableFile&) {
        throw;
    } catch (const FileProblem& too_large) {
        return {too_large};
    }
}

}  // namespace

int level_check(const std::vector<std::string>& paths, bool json) {
    std::set<std::string> files;
    for (FileWalk walk(paths, ".toml"); const auto file = walk.next();) files.insert(*file);
    if (files.empty()) throw std::runtime_error("found no .toml file to check");

    boost::json::array problems;
    std::int64_t invalid = 0;
    for (const std::string& file : files) {
        const std::vector<FileProblem> found = problems_in(file);
        invalid += found.empty() ? 0 : 1;
        for (const FileProblem& problem : found) {
            if (!json) fmt::print("{}\n", printable(problem.what()));
            problems.push_back(boost::json::object{
                {"file", printable(file)}, {"line", problem.line()}, {"message", printable(problem.message())}});
        }
    }
    Report report;
    report.add("levels", "Levels", static_cast<std::int64_t>(files.size()));
    report.add("invalid", "With a problem", invalid);
    report.add_json("problems", boost::json::serialize(problems));
    report.print(json);
    return problems.empty() ? 0 : 1;
}

}  // namespace match3::tools
