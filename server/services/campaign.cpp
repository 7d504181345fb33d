#include "server/services/campaign.hpp"

#include <algorithm>

#include "server/services/level_leaderboards.hpp"
#include "server/store/campaign.hpp"
#include "server/store/progress.hpp"

namespace match3::server {
namespace {

using campaign::Link;

std::vector<Link> links_of(const Catalog::List& levels) {
    std::vector<Link> links;
    links.reserve(levels.size());
    for (const Catalog::Entry* level : levels)
        links.push_back({links.empty() ? "" : links.back().level, level->id, level->gate});
    return links;
}

/// Before campaigns were stored, they ran in the order of their ids, and had no gates.
std::vector<Link> links_in_first_release(Database& db, const Catalog& catalog) {
    if (!progress::any(db)) return {};
    Catalog::List levels = catalog.campaign();
    std::ranges::sort(levels, {}, &Catalog::Entry::id);
    std::vector<Link> links = links_of(levels);
    for (Link& link : links) link.gate = 0;
    return links;
}

bool same(const Link& a, const Link& b) {
    return a.level == b.level && a.previous == b.previous && a.gate == b.gate;
}

}  // namespace

void adopt_campaign(Database& db, const Catalog& catalog, std::int64_t utc_ms) {
    const std::vector<Link> links = links_of(catalog.campaign());
    const auto stored = campaign::links(db);
    if (stored && std::ranges::equal(*stored, links, same)) return;
    for (const Link& link : stored ? *stored : links_in_first_release(db, catalog)) {
        const Catalog::Entry* level = catalog.find(link.level);
        if (level == nullptr || !level->place || !same(link, links[*level->place]))
            campaign::add_former_link(db, link, utc_ms);
    }
    campaign::set_links(db, links);
    if (!stored) add_missing_versions(db, catalog);
}

CampaignProgress::CampaignProgress(Database& db, const Catalog& catalog, const PlayerId& player) : catalog_(catalog) {
    read(db, player, "", "");
}

CampaignProgress::CampaignProgress(Database& db, const Catalog& catalog, const PlayerId& player, std::size_t place)
    : catalog_(catalog) {
    // The first level is open to all.
    if (place != 0) read(db, player, catalog.campaign()[place]->id, catalog.campaign()[place - 1]->id);
}

void CampaignProgress::read(Database& db, const PlayerId& player, std::string_view level, std::string_view previous) {
    const auto place_of = [&](std::string_view id) {
        const Catalog::Entry* entry = catalog_.find(id);
        return entry != nullptr ? entry->place : std::nullopt;
    };
    const progress::Record record = progress::record(db, player, level, previous);
    stars_ = record.stars;
    for (const auto& [id, best] : record.won) {
        if (const auto place = place_of(id)) won_.emplace(*place, best);
    }
    for (const auto& [id, gate] : record.former_gates) {
        const auto place = place_of(id);
        if (!place) continue;
        std::uint32_t& lowest = kept_.emplace(*place, gate).first->second;
        lowest = std::min(lowest, gate);
    }
}

const Best* CampaignProgress::best(std::size_t place) const {
    const auto found = won_.find(place);
    return found != won_.end() ? &found->second : nullptr;
}

std::optional<std::uint32_t> CampaignProgress::stars_needed(std::size_t place) const {
    if (place == 0 || won_.contains(place)) return 0;
    const bool is_reached = won_.contains(place - 1) || kept_.contains(place);
    return is_reached ? std::optional(gate(place)) : std::nullopt;
}

bool CampaignProgress::is_unlocked(std::size_t place) const {
    const auto needed = stars_needed(place);
    return needed && *needed <= stars_;
}

std::uint32_t CampaignProgress::gate(std::size_t place) const {
    const std::uint32_t present = catalog_.campaign()[place]->gate;
    const auto kept = kept_.find(place);
    return kept != kept_.end() ? std::min(present, kept->second) : present;
}

std::size_t CampaignProgress::first_not_won() const {
    std::size_t place = 0;
    while (place + 1 < catalog_.campaign().size() && won_.contains(place)) ++place;
    return place;
}

std::size_t CampaignProgress::current() const {
    // Of wins with one time, as all of release 0.1 have, the furthest.
    const auto latest =
        std::ranges::max_element(won_, {}, [](const auto& win) { return std::pair(win.second.won_ms, win.first); });
    std::size_t place = latest != won_.end() ? latest->first : 0;
    while (won_.contains(place)) ++place;
    return place < catalog_.campaign().size() ? place : first_not_won();
}

}  // namespace match3::server
