#include "server/services/catalog.hpp"

#include <utility>

#include "match3/game_folder/experiments.hpp"
#include "server/messages/game_description.hpp"
#include "server/messages/json.hpp"
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

std::string revision_of(const LevelFile& file, const Hash& rules) {
    constexpr std::size_t digits = 16;
    v1::Look look;
    write_look(file.look, look);
    return to_hex(sha256({view(rules), file.in_campaign ? "1" : "0", look.SerializeAsString()})).substr(0, digits);
}

Catalog::Entry entry_for(const LevelFile& file) {
    auto stored = std::make_shared<StoredLevel>(StoredLevel{file.level, encode_level(file.level->spec())});
    stored->hash = sha256({stored->bytes});
    Catalog::Entry entry{file.id, file.look, stored, revision_of(file, stored->hash), play_version(file.level->spec())};
    entry.json = to_json(summarize_level(file.id, file.look, file.level->spec(), entry.revision));
    return entry;
}

/// An arm's version of a level. It keeps the level's id and place, and its texts, which translations know by that id.
Catalog::Entry arm_entry(const Catalog::Entry& level, const Catalog::Entry& version) {
    Look look = version.look;
    look.title = level.look.title;
    look.tip = level.look.tip;
    Catalog::Entry entry = entry_for({level.id, version.stored->level, look, true});
    entry.place = level.place;
    entry.gate = level.gate;
    entry.listed = level.listed;
    return entry;
}

/// A level that an experiment tests.
struct VariedLevel {
    const Experiment* experiment;
    /// For each of its arms.
    std::vector<Catalog::Entry> versions;
};

}  // namespace

struct Catalog::OwnLevels {
    /// Those that stand in for the game's own.
    List versions;
    List campaign;
    List practice;
};

struct Catalog::Contents {
    GameFolder game;
    Entries entries;
    List campaign;
    std::vector<std::size_t> chapter_starts;
    List practice;
    List daily;
    std::vector<VariedLevel> varied;
};

Catalog::Catalog(GameFolder game) {
    auto made = std::make_shared<Contents>(Contents{std::move(game)});
    for (const LevelFile& file : made->game.levels) made->entries.emplace(file.id, entry_for(file));
    for (const Chapter& chapter : made->game.chapters) {
        made->chapter_starts.push_back(made->campaign.size());
        made->entries.at(chapter.levels.at(0)).gate = chapter.gate;
        for (const std::string& id : chapter.levels) {
            Entry& entry = made->entries.at(id);
            entry.place = made->campaign.size();
            entry.listed = true;
            made->campaign.push_back(&entry);
        }
    }
    for (const std::string& id : made->game.practice) {
        made->entries.at(id).listed = true;
        made->practice.push_back(&made->entries.at(id));
    }
    for (const std::string& id : made->game.daily) made->daily.push_back(&made->entries.at(id));
    for (const Experiment& experiment : experiments_of(made->game)) {
        if (experiment.level.empty()) continue;
        VariedLevel& varied = made->varied.emplace_back(VariedLevel{&experiment});
        for (const Arm& arm : experiment.arms)
            varied.versions.push_back(arm_entry(made->entries.at(experiment.level), made->entries.at(arm.level_file)));
    }
    contents_ = std::move(made);
}

const GameFolder& Catalog::game() const {
    return contents_->game;
}

const Economy& Catalog::economy(const PlayerId& player) const {
    static const Economy none;
    const Economy* own = economy_for(game(), view(player));
    return own != nullptr ? *own : none;
}

const Catalog::Entries& Catalog::all() const {
    return contents_->entries;
}

const Catalog::Entry* Catalog::find(std::string_view id) const {
    if (own_) {
        const auto version = std::ranges::find(own_->versions, id, &Entry::id);
        if (version != own_->versions.end()) return *version;
    }
    const auto found = all().find(id);
    return found != all().end() ? &found->second : nullptr;
}

Look Catalog::look_of(const std::string& id) const {
    if (const Entry* entry = find(id)) return entry->look;
    Look look{.title = id};
    if (!game().app.theme.empty()) look.theme = game().app.theme;
    return look;
}

Look Catalog::look_of(const Opening& opening) const {
    for (const VariedLevel& varied : contents_->varied) {
        for (const Entry& version : varied.versions) {
            if (version.id == opening.level_id && version.stored->hash == opening.level_hash) return version.look;
        }
    }
    return look_of(opening.level_id);
}

bool Catalog::varies_levels() const {
    return !contents_->varied.empty();
}

Catalog Catalog::for_player(const PlayerId& player) const {
    if (!varies_levels()) return *this;
    auto own = std::make_shared<OwnLevels>(OwnLevels{{}, contents_->campaign, contents_->practice});
    for (const VariedLevel& varied : contents_->varied) {
        const Entry* version = &varied.versions[varied.experiment->arm_of(view(player))];
        const Entry* usual = std::exchange(own->campaign[version->place.value()], version);
        std::ranges::replace(own->practice, usual, version);
        own->versions.push_back(version);
    }
    Catalog seen = *this;
    seen.own_ = std::move(own);
    return seen;
}

const Catalog::List& Catalog::campaign() const {
    return own_ ? own_->campaign : contents_->campaign;
}

const std::vector<std::size_t>& Catalog::chapter_starts() const {
    return contents_->chapter_starts;
}

const Catalog::List& Catalog::practice() const {
    return own_ ? own_->practice : contents_->practice;
}

const Catalog::List& Catalog::daily() const {
    return contents_->daily;
}

const std::string& Catalog::mode_level(Mode mode, const ModeSettings& settings) const {
    const std::string& set = settings.*spec_of(mode).level_setting;
    const auto own = game().mode_levels.find(mode);
    return set.empty() && own != game().mode_levels.end() ? own->second : set;
}

}  // namespace match3::server
