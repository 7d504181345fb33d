#include "server/api/site/other_builds.hpp"

#include "server/log/log.hpp"

namespace match3::server {
namespace {

// A deploy, its rollback and a few more tries, while some pages are still open. Every node may come to hold them all.
constexpr int max_kept_builds = 8;
// Our own has about 1 MB.
constexpr std::size_t max_build_bytes = 32 * 1024 * 1024;
constexpr std::size_t max_build_files = 1'000;

PackedFiles files_to_share(const PackedFiles& files) {
    PackedFiles shared;
    std::size_t bytes = 0;
    std::int64_t left_out = 0;
    for (const auto& [name, file] : files) {
        if (!looks_named_by_hash(name)) continue;
        if (shared.size() == max_build_files || bytes + file->bytes->size() > max_build_bytes) {
            ++left_out;
            continue;
        }
        bytes += file->bytes->size();
        shared.emplace(name, file);
    }
    if (left_out != 0) {
        log::warn("the page has over 1,000 hashed files or 32 MB of them, so other builds cannot serve them all",
                  {{"left_out", left_out}});
    }
    return shared;
}

}  // namespace

void share_build(Database& db, const PackedFiles& files, std::int64_t utc_ms) {
    const PackedFiles shared = files_to_share(files);
    db.transaction(Access::write, [&] {
        db.exclude_others();
        const std::int64_t started_ms = db.shared_time_ms(utc_ms);
        auto stored = build_files::etags(db);
        for (const auto& [name, file] : shared) {
            stored[name] == file->etag ? build_files::touch(db, name, started_ms)
                                       : build_files::put(db, name, *file, started_ms);
        }
        build_files::keep_latest_starts(db, max_kept_builds);
    });
}

void OtherBuilds::look_for(std::string name, std::function<void(bool)> done) {
    waiting_.push_back({std::move(name), std::move(done)});
    if (!querying_) start_query();
}

void OtherBuilds::start_query() {
    querying_ = true;
    const auto searches = std::make_shared<std::vector<Search>>(std::exchange(waiting_, {}));
    const auto known = std::make_shared<PackedFiles>(files_);
    const auto read = [searches, known](Database& db) {
        auto stored = build_files::etags(db);
        std::erase_if(*known, [&](const auto& each) {
            return !stored.contains(each.first) || stored[each.first] != each.second->etag;
        });
        for (const Search& search : *searches) {
            if (known->contains(search.name) || !stored.contains(search.name)) continue;
            for (auto& [name, file] : build_files::read_with_its_build(db, search.name)) {
                (*known)[name] = std::make_shared<PackedFile>(std::move(file));
            }
        }
    };
    const auto finish = [this, searches, known](bool answered) {
        if (answered) files_ = std::move(*known);
        for (const Search& search : *searches) search.done(answered);
        querying_ = false;
        if (!waiting_.empty()) start_query();
    };
    query_({read, [finish] { finish(true); }, [finish] { finish(false); }});
}

}  // namespace match3::server
