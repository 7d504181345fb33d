#include "server/messages/source_files.hpp"

#include "match3/toml_file/toml_file.hpp"
#include "server/log/text.hpp"

namespace match3::server {
namespace {

std::string revision_of(const std::string& bytes) {
    return to_hex(sha256({bytes}));
}

}  // namespace

SourceChanged::SourceChanged(const std::string& path)
    : std::runtime_error(in_quotes(path) + " has changed since it was read") {}

bool is_source_path(std::string_view path) {
    return path == "game.toml" || (path.starts_with("levels/") && toml_file::upper_case(path).ends_with(".TOML"));
}

void write_source(const std::string& path, const std::string& bytes, v1::SourceFile& out) {
    out.set_path(valid_utf8(path));
    out.set_revision(revision_of(bytes));
    if (valid_utf8(bytes) == bytes) {
        out.set_text(bytes);
    } else {
        out.set_problem("the file is not in UTF-8");
    }
}

void require_unchanged(const v1::SourceFile& edit, const std::string* stored) {
    // So a save whose answer was lost can be sent again.
    if (stored != nullptr && *stored == edit.text()) return;
    if (edit.revision() != (stored != nullptr ? revision_of(*stored) : "")) throw SourceChanged(edit.path());
}

}  // namespace match3::server
