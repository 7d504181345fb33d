#include "server/app/game_sources.hpp"

#include <filesystem>

#include "match3/model/embedded_file.hpp"
#include "server/api/site/built_in_page.hpp"

namespace match3 {
std::span<const EmbeddedFile> built_in_web_brotli();
}

namespace match3::server {
namespace {

constexpr std::size_t max_web_file_bytes = 16 * 1024 * 1024;
constexpr int max_told_mistakes = 20;

bool is_for_viewer(std::string_view name) {
    return name.starts_with(viewer_folder) || (name.starts_with("languages/") && name.ends_with(".viewer.json"));
}

PackedFiles read_page(const std::string& folder) {
    PackedFiles page;
    const FileViews built_in = built_in_page();
    for (const EmbeddedFile& brotli : built_in_web_brotli()) {
        // Share links and the review desk need the viewer, whatever the client is.
        if (!folder.empty() && !is_for_viewer(brotli.path)) continue;
        page.emplace(brotli.path,
                     std::make_shared<PackedFile>(pack_built_in(brotli.path, built_in.at(brotli.path), brotli.bytes)));
    }
    if (folder.empty()) return page;
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
        if (!entry.is_regular_file()) continue;
        const std::string name = entry.path().lexically_relative(folder);
        const auto bytes = std::make_shared<std::string>(read_file(entry.path(), max_web_file_bytes));
        page[name] = std::make_shared<PackedFile>(pack(name, bytes, Effort::least));
    }
    if (error) throw UnreadableFile(folder, error.message());
    return page;
}

Site make_site(const PackedFiles& page, const Catalog& catalog) {
    FileViews views;
    for (const auto& [name, file] : page) views[name] = *file->bytes;
    GameSite own = site_for(catalog.game(), views);

    Site site{page};
    for (auto& [name, bytes] : own.made) {
        // Of these, only the page is large enough for the best compression to speed a first visit up.
        const Effort effort = name == "index.html" ? Effort::most : Effort::least;
        site.for_players[name] =
            std::make_shared<PackedFile>(pack(name, std::make_shared<std::string>(std::move(bytes)), effort));
    }
    const auto lender = std::make_shared<Catalog>(catalog);
    for (const auto& [name, bytes] : own.borrowed) {
        site.for_players[std::string(name)] = std::make_shared<PackedFile>(pack(name, {lender, bytes}, Effort::least));
    }
    for (const auto& [name, file] : site.for_players) {
        if (is_for_viewer(name) || own.borrowed.contains(name) || name.starts_with("themes"))
            site.for_staff[name] = file;
    }
    return site;
}

std::size_t check_strictly(const Files& files) {
    const CheckedGame checked = check_game(files);
    std::string lines;
    int mistakes = 0;
    for (const Finding& finding : checked.findings) {
        if (finding.severity == Severity::warning || ++mistakes > max_told_mistakes) continue;
        lines += (lines.empty() ? "" : "\n") + std::string(finding.problem.what());
    }
    if (mistakes > max_told_mistakes) lines += "\nmatch3 check lists more";
    if (mistakes != 0) throw std::runtime_error(lines);
    return checked.game.levels.size();
}

}  // namespace

GameSources::GameSources(const Settings& settings)
    : levels_(settings), page_(read_page(settings.web)), follows_published_(settings.published) {}

LoadedGame GameSources::make(const Files* published) const {
    const Catalog catalog(published != nullptr ? levels_.load(*published, "published ") : levels_.load());
    return {catalog, std::make_shared<Site>(make_site(page_, catalog))};
}

GameLoader::Sources GameSources::for_loader(const Storage& storage) const {
    const auto connect = [&storage]() -> std::shared_ptr<Database> {
        std::error_code ignored;
        const bool exists = storage.is_shared() || std::filesystem::exists(storage.data.database_path(), ignored);
        return exists ? storage.open_for_node(Access::read) : nullptr;
    };
    return {std::bind_front(&GameSources::make, this), check_strictly, connect, follows_published_,
            [this] { return levels_.files(); }};
}

}  // namespace match3::server
