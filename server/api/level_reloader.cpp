#include "server/api/level_reloader.hpp"

#include "server/log/log.hpp"
#include "server/log/text.hpp"

namespace match3::server {

void LevelReloader::reload(Done done) {
    if (done || waiting_.empty()) waiting_.push_back(std::move(done));
    if (!reading_) start_reading();
}

void LevelReloader::start_reading() {
    reading_ = true;
    served_ = std::exchange(waiting_, {});
    const auto read = std::make_shared<Result<Catalog, std::string>>(std::string());
    aside_(
        [this, read] {
            try {
                *read = read_();
            } catch (const std::runtime_error& failure) {
                *read = valid_utf8(failure.what());
            }
        },
        [this, read] {
            const auto outcome = take(*read);
            reading_ = false;
            for (const Done& done : std::exchange(served_, {})) {
                if (done) done(outcome);
            }
            if (!reading_ && !waiting_.empty()) start_reading();
        });
}

Result<LevelReloader::Changes, std::string> LevelReloader::take(const Result<Catalog, std::string>& read) {
    if (!read) {
        problem_ = read.error();
        log::error("levels not reloaded, so the old ones stay", {{"cause", problem_}});
        return problem_;
    }
    problem_.clear();
    Changes changes;
    for (const auto& [id, entry] : read->all()) {
        const Catalog::Entry* old = node_.catalog().find(id);
        if (old == nullptr) changes.added.push_back(id);
        if (old != nullptr && old->revision != entry.revision) changes.changed.push_back(id);
    }
    for (const auto& [id, entry] : node_.catalog().all()) {
        if (read->find(id) == nullptr) changes.removed.push_back(id);
    }
    node_.replace_catalog(*read);
    log::info("levels reloaded", {{"added", std::ssize(changes.added)},
                                  {"changed", std::ssize(changes.changed)},
                                  {"removed", std::ssize(changes.removed)}});
    return changes;
}

}  // namespace match3::server
