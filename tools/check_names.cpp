#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <sstream>

#include "match3/game_folder/game_folder.hpp"
#include "tools/game_commands.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

// Millions of names.
constexpr std::size_t max_file_bytes = 64 * 1024 * 1024;

}  // namespace

int check_names(const CheckNamesOptions& options, bool json) {
    std::vector<std::string> names = options.names;
    std::istringstream lines(options.file.empty() ? "" : read_file(options.file, max_file_bytes));
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with('\r')) line.pop_back();
        if (!line.empty()) names.push_back(line);
    }
    if (names.empty()) throw std::runtime_error("give a NAME, or a --file with one on each line");
    const CheckedGame checked = check_game_folder(options.game);
    if (checked.refusal) throw FileProblem(*checked.refusal);

    boost::json::array objections;
    for (const std::string& name : names) {
        const auto word = checked.game.names.objection_to(name);
        if (!word) continue;
        const char* kind = word->kind == ListKind::reserved ? "reserved" : "refused";
        if (!json)
            fmt::print("{}\n", printable(fmt::format("{}: {} by {} ({})", name, kind, word->text, word->source)));
        objections.push_back(
            {{"name", printable(name)}, {"list", kind}, {"word", word->text}, {"source", printable(word->source)}});
    }
    Report report;
    report.add("names", "Names", std::ssize(names));
    report.add("refused", "Refused", std::ssize(objections));
    report.add_json("objections", boost::json::serialize(objections));
    report.print(json);
    return objections.empty() ? 0 : 1;
}

}  // namespace match3::tools
