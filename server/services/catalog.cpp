#include "server/services/catalog.hpp"

#include "match3/game_folder/economy.hpp"
#include "match3/game_folder/game_folder.hpp"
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

}  // namespace

struct Catalog::Contents {
    GameFolder game;
    Entries entries;
    List campaign;
    std::vector<std::size_t> chapter_starts;
    List practice;
    List daily;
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
    contents_ = std::move(made);
}

const GameFolder& Catalog::game() const {
    return contents_->game;
}

const Economy& Catalog::economy(const PlayerId& /*player*/) const {
    static const Economy none;
    return game().economy ? *game().economy : none;
}

const Catalog::Entries& Catalog::all() const {
    return contents_->entries;
}

const Catalog::Entry* Catalog::find(std::string_view id) const {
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
    return look_of(opening.level_id);
}

bool Catalog::varies_levels() const {
    return own_ != nullptr;
}

Catalog Catalog::for_player(const PlayerId& /*player*/) const {
    return *this;
}

const Catalog::List& Catalog::campaign() const {
    return contents_->campaign;
}

const std::vector<std::size_t>& Catalog::chapter_starts() const {
    return contents_->chapter_starts;
}

const Catalog::List& Catalog::practice() const {
    return contents_->practice;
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
