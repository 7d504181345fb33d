#include <filesystem>

#include "server/api/site/site.hpp"
#include "server/api/site/theme_files.hpp"

namespace match3::server {
namespace {

namespace fs = std::filesystem;

/// A JSON array. The names need no escaping.
std::string list_themes(const Site& site) {
    std::string list;
    for (const fs::path file : site.names()) {
        if (file.parent_path() == "themes") list += (list.empty() ? "\"" : ",\"") + file.stem().string() + '"';
    }
    return "[" + list + "]";
}

}  // namespace

void add_themes(Site& site, const std::string& folder) {
    for (const auto& [name, text] : read_themes(folder)) site.add("themes/" + name + ".json", text);
    site.add("themes.json", list_themes(site));
}

}  // namespace match3::server
