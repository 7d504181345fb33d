// The manual's tables of routes are held against the server's.

#include "server/api/routes.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <set>

namespace match3::server {
namespace {

/// Each as "METHOD /whole/path", with "*" for an id, from the first column of any table in the manual. A row may name
/// several.
std::set<std::string> routes_in_manual() {
    const std::regex route("`(GET|PUT|POST|DELETE) (/(?:api|admin)/v1/[^`?\\[]*)");
    const std::regex variable("/(named[.])?[A-Z_]+(?=/|$)");
    std::set<std::string> found;
    for (const auto& page : std::filesystem::recursive_directory_iterator(MATCH3_DOCS)) {
        if (page.path().extension() != ".md") continue;
        std::ifstream text(page.path());
        for (std::string line; std::getline(text, line);) {
            const std::string cell = line.starts_with("| ") ? line.substr(0, line.find(" |", 1)) : "";
            for (auto match = std::sregex_iterator(cell.begin(), cell.end(), route); match != std::sregex_iterator();
                 ++match) {
                found.insert(match->str(1) + " " + std::regex_replace(match->str(2), variable, "/*"));
            }
        }
    }
    return found;
}

TEST(Routes, TheManualListsEveryOneAndNoOther) {
    std::set<std::string> served;
    for (const auto table : {public_routes(), admin_routes()}) {
        for (const Route& route : table) {
            if (route.path.find("/v1/") == std::string_view::npos) continue;
            served.insert(std::string(route.method) + " " +
                          std::regex_replace(std::string(route.path), std::regex("[{].*[}]"), "*"));
        }
    }
    EXPECT_THAT(routes_in_manual(), testing::ContainerEq(served));
}

}  // namespace
}  // namespace match3::server
