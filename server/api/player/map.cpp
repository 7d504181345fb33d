// The campaign, with one player's progress.

#include <fmt/format.h>

#include "match3/game_folder/translations.hpp"
#include "server/api/gzip.hpp"
#include "server/api/player/handlers.hpp"
#include "server/api/player/level_pages.hpp"
#include "server/messages/errors.hpp"
#include "server/services/campaign.hpp"
#include "server/store/players.hpp"

namespace match3::server::player_api {
namespace {

void write_chapter(const Catalog& catalog, std::size_t index, const CampaignProgress& progress,
                   const Translator& translator, v1::Chapter& out) {
    const Chapter& chapter = catalog.game().chapters[index];
    const std::size_t start = catalog.chapter_starts()[index];
    out.set_number(static_cast<std::uint32_t>(index + 1));
    out.set_name(translator.name(chapter));
    out.set_first(static_cast<std::uint32_t>(start + 1));
    out.set_count(static_cast<std::uint32_t>(chapter.levels.size()));
    out.set_gate(progress.gate(start));
    out.set_open(progress.stars() >= out.gate() || progress.is_unlocked(start));
    out.set_theme(chapter.theme);
    for (std::size_t place = start; place < start + chapter.levels.size(); ++place) {
        if (const Best* best = progress.best(place)) out.set_stars(out.stars() + best->stars);
    }
}

Response show_map(const Catalog& catalog, const CampaignProgress& progress, const LevelPage& page,
                  std::optional<std::size_t> around) {
    const std::size_t total = catalog.campaign().size();
    const std::size_t current = progress.current();
    const std::size_t middle = around.value_or(current);
    const std::size_t centered =
        std::min(middle - std::min(middle, page.count / 2), total - std::min(total, page.count));
    const std::size_t start = page.start.value_or(centered);
    const std::size_t end = std::min(total, start + page.count);
    const Translator translator(catalog.game(), page.language);

    v1::GetMapResponse map;
    map.set_total(static_cast<std::uint32_t>(total));
    map.set_stars(progress.stars());
    map.set_current(static_cast<std::uint32_t>(current + 1));
    for (std::size_t place = start; place < end; ++place) {
        v1::CampaignLevel& level = *map.add_levels();
        *level.mutable_level() = summary_of(*catalog.campaign()[place], translator);
        level.set_number(static_cast<std::uint32_t>(place + 1));
        level.set_unlocked(progress.is_unlocked(place));
        if (const Best* best = progress.best(place)) {
            level.set_won(true);
            level.set_best_score(best->score);
            level.set_stars(best->stars);
        }
    }
    if (start >= end) return json(map);
    const auto& starts = catalog.chapter_starts();
    for (auto each = std::ranges::upper_bound(starts, start) - 1; each != starts.end() && *each < end; ++each)
        write_chapter(catalog, each - starts.begin(), progress, translator, *map.add_chapters());
    return json(map);
}

/// A GetCampaignResponse, put together from what the catalog has encoded.
Response show_campaign(const Catalog& catalog, const CampaignProgress& progress) {
    Response response = nothing();
    response.body = R"({"levels":[)";
    for (std::size_t place = 0; place < catalog.campaign().size(); ++place) {
        const Best* won = progress.best(place);
        const Best best = won != nullptr ? *won : Best();
        fmt::format_to(std::back_inserter(response.body),
                       R"({}{{"level":{},"unlocked":{},"won":{},"bestScore":{},"stars":{},"number":{}}})",
                       place == 0 ? "" : ",", catalog.campaign()[place]->json, progress.is_unlocked(place),
                       won != nullptr, best.score, best.stars, place + 1);
    }
    response.body += "]}\n";
    return response;
}

}  // namespace

Answer get_map(const Call& call) {
    return map_of(call, std::nullopt);
}

Answer map_of(const Call& call, const std::optional<PlayerId>& player) {
    const auto page = read_level_page(call.parameters);
    if (!page) return page.error();
    const Catalog& catalog = call.services.node.catalog();
    std::optional<std::size_t> around;
    if (const std::string id = parameter(call.parameters, "around"); !id.empty()) {
        if (page->start) return malformed("give only one of first and around");
        const Catalog::Entry* level = catalog.find(id);
        if (level == nullptr || !level->place) return no_such("level in the campaign");
        around = level->place;
    }
    const auto show = [catalog, page = *page, around, player](Database& db, const Caller& caller) {
        if (player && !players::find(db, *player)) return failure(no_such("player"));
        const PlayerId id = player.value_or(caller.account.id);
        return show_map(catalog.for_player(id), CampaignProgress(db, catalog, id), page, around);
    };
    return Answer::query(show).gzipped();
}

// It can have megabytes, so only its query is made where others' reads wait.
Answer get_campaign(const Call& call) {
    const Catalog& catalog = call.services.node.catalog();
    const auto progress = std::make_shared<std::optional<CampaignProgress>>();
    const auto read = [catalog, progress](Database& db, const Caller& caller) {
        progress->emplace(db, catalog, caller.account.id);
        return nothing();
    };
    return Answer::query(read).then_defer([&services = call.services, catalog, progress,
                                           packs = accepts_gzip(call.request)](const Caller& caller,
                                                                               const Reply& reply) {
        const auto response = std::make_shared<Response>();
        const PlayerId id = caller.account.id;
        services.aside([=] { *response = compressed(show_campaign(catalog.for_player(id), progress->value()), packs); },
                       [response, reply] { reply(std::move(*response)); });
    });
}

}  // namespace match3::server::player_api
