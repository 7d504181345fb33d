#include "server/api/level_reloader.hpp"

#include "server/log/log.hpp"
#include "server/log/text.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr Time between_looks = 400ms;
// Loading a version that this node cannot serve may take seconds each time.
constexpr Time between_tries = 5s;

LevelReloader::Changes compare(const Catalog& before, const Catalog& after) {
    LevelReloader::Changes changes;
    for (const auto& [id, entry] : after.all()) {
        const Catalog::Entry* old = before.find(id);
        if (old == nullptr) changes.added.push_back(id);
        if (old != nullptr && old->revision != entry.revision) changes.changed.push_back(id);
    }
    for (const auto& [id, entry] : before.all()) {
        if (after.find(id) == nullptr) changes.removed.push_back(id);
    }
    return changes;
}

}  // namespace

struct LevelReloader::Reading {
    /// The one that was loaded, and once that has been taken, the one that it replaced.
    std::optional<LoadedGame> game;
    Changes changes;
    std::string problem;
};

LevelReloader::LevelReloader(Node& node, LoadedGame first, GameLoader& loader, Aside aside)
    : node_(node), served_(std::move(first)), loader_(loader), aside_(std::move(aside)) {
    node_.on_levels_notice([this] { reload(); });
}

void LevelReloader::reload(Done done) {
    if (done || waiting_.empty()) waiting_.push_back(std::move(done));
    if (!reading_) start_reading();
}

void LevelReloader::start_reading() {
    reading_ = true;
    answered_next_ = std::exchange(waiting_, {});
    const auto reading = std::make_shared<Reading>();
    aside_(
        [this, reading] {
            try {
                reading->game = loader_.load();
                reading->changes = compare(served_.catalog, reading->game->catalog);
            } catch (const std::runtime_error& failure) {
                reading->problem = valid_utf8(failure.what());
            }
        },
        [this, reading] {
            const auto outcome = take(*reading);
            // Freeing thousands of levels would hold moves up.
            aside_([reading] { reading->game.reset(); }, [] {});
            reading_ = false;
            for (const Done& done : std::exchange(answered_next_, {})) {
                if (done) done(outcome);
            }
            if (!reading_ && !waiting_.empty()) start_reading();
        });
}

Result<LevelReloader::Changes, std::string> LevelReloader::take(Reading& reading) {
    problem_ = reading.problem;
    if (!reading.game) {
        log::error("levels not reloaded, so the old ones stay", {{"cause", problem_}});
        return problem_;
    }
    tried_ = {};
    next_try_ = {};
    std::swap(served_, *reading.game);
    node_.replace_catalog(served_.catalog);
    const Changes& changes = reading.changes;
    log::info("levels reloaded", {{"added", std::ssize(changes.added)},
                                  {"changed", std::ssize(changes.changed)},
                                  {"removed", std::ssize(changes.removed)},
                                  {"published_version", served_.version.number}});
    return std::move(reading.changes);
}

bool LevelReloader::can_watch() const {
    return node_.identity() != nullptr && loader_.follows_published() && node_.ready();
}

void LevelReloader::catch_up(Done done) {
    can_watch() ? waiting_for_look_.push_back(std::move(done)) : done(Changes{});
}

void LevelReloader::watch(Time now, const std::function<void(Job)>& query) {
    if (now < next_look_) return;
    const std::vector<Done> waiters = std::exchange(waiting_for_look_, {});
    if (!can_watch()) return heed(served_.version, now, waiters);
    next_look_ = never;
    const auto current = std::make_shared<VersionId>();
    query({[current](Database& db) { *current = versions::current(db).id; },
           [this, current, now, waiters] { heed(*current, now, waiters); },
           [this, now, waiters] { heed(served_.version, now, waiters); }});
}

void LevelReloader::heed(const VersionId& current, Time now, const std::vector<Done>& waiters) {
    next_look_ = now + between_looks;
    const bool behind = current != served_.version;
    if (behind && !reading_ && (current != tried_ || now >= next_try_)) {
        tried_ = current;
        next_try_ = now + between_tries;
        reload();
    }
    for (const Done& done : waiters) {
        if (behind && reading_) {
            answered_next_.push_back(done);
        } else {
            done(Changes{});
        }
    }
}

void LevelReloader::with_loader(std::function<void(GameLoader&)> work, std::function<void()> done) {
    aside_([this, work = std::move(work)] { work(loader_); }, std::move(done));
}

}  // namespace match3::server
