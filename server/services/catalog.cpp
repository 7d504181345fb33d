#include "server/services/catalog.hpp"
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

std::string revision_of(const LevelFile& file, const Hash& rules) {
    constexpr std::size_t digits = 16;
    v1::Look look;
    write_look(file.look, look);
    return to_hex(sha256({view(rules), file.in_campaign ? "1" : "0", look.SerializeAsString()})).substr(0, digits);
}

}  // namespace

Catalog::Catalog(const std::vector<LevelFile>& files) {
    auto contents = std::make_shared<Contents>();
    for (const LevelFile& file : files) {
        auto stored = std::make_shared<StoredLevel>(StoredLevel{file.level, encode_level(file.level->spec())});
        stored->hash = sha256({stored->bytes});
        const Entry& entry = contents->entries[file.id] = {file.id, file.look, stored, revision_of(file, stored->hash)};
        if (file.in_campaign) contents->campaign.push_back(&entry);
    }
    contents_ = std::move(contents);
}

const Catalog::Entry* Catalog::find(std::string_view id) const {
    const auto found = all().find(id);
    return found != all().end() ? &found->second : nullptr;
}

bool Catalog::is_unlocked(std::size_t place, const Progress& progress) const {
    return place == 0 || progress.contains(campaign()[place]->id) || progress.contains(campaign()[place - 1]->id);
}

}  // namespace match3::server
