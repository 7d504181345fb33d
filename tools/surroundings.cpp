#include "tools/surroundings.hpp"

#include <cstdlib>
#include <filesystem>

#include "match3/toml_file/secrets.hpp"
#include "server/db/database.hpp"

namespace match3::tools {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string embedded_database_path(const std::string& data) {
    std::string folder = data.empty() ? variable("MATCH3_DATA") : data;
    std::error_code unknown;
    if (folder.empty()) {
        const bool packaged =
            !std::filesystem::exists("data", unknown) && std::filesystem::exists(packaged_data_folder, unknown);
        folder = packaged ? packaged_data_folder : "data";
    }
    return std::filesystem::path(folder) / "match3.db";
}

void require_file(const std::string& path) {
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error)) return;
    throw server::StorageError(error ? error.message() : "it is not a regular file");
}

std::string database_url_from_variables() {
    const std::string url = variable("MATCH3_DATABASE");
    const std::string file = variable("MATCH3_DATABASE_FILE");
    return url.empty() && !file.empty() ? read_secret(file) : url;
}

}  // namespace match3::tools
