#include "server/node/catalog.hpp"

namespace match3::server {

Catalog::Catalog(const std::vector<LevelFile>& files) {
    for (const LevelFile& file : files) {
        auto stored = std::make_shared<StoredLevel>(StoredLevel{file.level, encode_level(file.level->spec())});
        stored->hash = sha256({stored->bytes});
        const Entry& entry = entries_[file.id] = {file.id, file.look, std::move(stored)};
        if (file.in_campaign) campaign_.push_back(&entry);
    }
}

const Catalog::Entry* Catalog::find(std::string_view id) const {
    const auto found = entries_.find(id);
    return found != entries_.end() ? &found->second : nullptr;
}

bool Catalog::is_unlocked(std::size_t place, const Progress& progress) const {
    return place == 0 || progress.contains(campaign_[place]->id) || progress.contains(campaign_[place - 1]->id);
}

}  // namespace match3::server
