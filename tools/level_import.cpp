#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <iostream>

#include "server/log/text.hpp"
#include "tools/import/drawing.hpp"
#include "tools/level_settings.hpp"
#include "tools/output_file.hpp"
#include "tools/output_folder.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace fs = std::filesystem;

// A map with its tilesets' pictures inside it.
constexpr std::size_t max_import_bytes = 16 * 1024 * 1024;

std::string read_input(const std::string& file) {
    if (file != "-") return read_file(file, max_import_bytes);
    std::string bytes(max_import_bytes + 1, '\0');
    bytes.resize(std::cin.read(bytes.data(), std::ssize(bytes)).gcount());
    if (bytes.size() > max_import_bytes) throw FileProblem("standard input", 0, "it has over 16 MB");
    return bytes;
}

void write_out(const LevelImportOptions& options, const std::string& text) {
    refuse_to_overwrite("--out", options.out, options.file);
    const fs::path out = fs::weakly_canonical(fs::absolute(options.out));
    const server::Files files{{out.filename(), text}};
    if (fs::exists(out) && !fs::is_regular_file(out)) {
        throw std::runtime_error("--out names the level to write, and " + printable(options.out) + " is no file");
    }
    if (!options.force && !files_in_the_way(out.parent_path(), files).empty() && !fs::is_empty(out)) {
        throw std::runtime_error("nothing was written, since " + printable(options.out) +
                                 " exists; --force overwrites it");
    }
    write_files(out.parent_path(), files, {});
}

boost::json::array as_json(const std::vector<FileProblem>& problems) {
    boost::json::array list;
    for (const FileProblem& problem : problems) {
        list.push_back(
            {{"file", printable(problem.file())}, {"line", problem.line()}, {"message", printable(problem.message())}});
    }
    return list;
}

}  // namespace

int level_import(const LevelImportOptions& options, bool json) {
    const std::string source = options.file == "-" ? "standard input" : options.file;
    Drawing drawing;
    std::string text;
    std::vector<FileProblem> problems;
    try {
        drawing = read_drawing(read_input(options.file), source, options.property);
        text = write_level(drawing, source, options.blank);
    } catch (const UnreadableFile&) {
        throw;
    } catch (const FileProblem& problem) {
        problems.push_back(problem);
    }
    const bool writes = !text.empty() && !options.out.empty();
    if (writes) write_out(options, text);
    // Such a level is written all the same, since the editor is the place to mend it.
    if (!text.empty()) problems = check_level(text, writes ? options.out : "level");

    boost::json::array notes;
    for (const std::string& note : drawing.notes) notes.emplace_back(printable(note));
    if (json) {
        const boost::json::object report{{"file", writes ? boost::json::value(printable(options.out)) : nullptr},
                                         {"text", server::valid_utf8(text)},
                                         {"notes", notes},
                                         {"problems", as_json(problems)}};
        fmt::print("{}\n", boost::json::serialize(report));
        return problems.empty() ? 0 : 1;
    }
    for (const std::string& note : drawing.notes) fmt::print(stderr, "{}\n", printable(note));
    for (const FileProblem& problem : problems) fmt::print(stderr, "{}\n", printable(problem.what()));
    if (writes) {
        fmt::print("Wrote {0}, a board of {1} by {2} cells. Open it with: match3 level edit {0}\n",
                   printable(options.out), drawing.rows[0].size(), drawing.rows.size());
    } else {
        fmt::print("{}", text);
    }
    return problems.empty() ? 0 : 1;
}

}  // namespace match3::tools
