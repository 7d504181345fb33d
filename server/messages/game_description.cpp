#include "server/messages/game_description.hpp"

#include "match3/game_folder/economy.hpp"
#include "match3/game_folder/social.hpp"
#include "server/messages/capabilities.hpp"
#include "server/messages/values.hpp"

namespace match3::server {

v1::GameDescription describe(const GameFolder& game) {
    const AppInfo& app = game.app;
    v1::GameDescription out;
    out.set_name(app.name);
    out.set_short_name(app.short_name);
    out.set_description(app.description);
    out.set_theme(app.theme);
    out.mutable_themes()->Add(app.themes.begin(), app.themes.end());
    out.set_logo(app.logo);
    out.set_theme_color(app.theme_color);
    out.set_background_color(app.background_color);
    out.mutable_links()->set_privacy(app.privacy);
    out.mutable_links()->set_terms(app.terms);
    out.mutable_links()->set_support(app.support);
    out.set_has_items(game.economy && !game.economy->items.empty());
    out.set_has_competitions(!game.competitions.empty());
    out.set_has_friends(friend_rules(game) != nullptr);
    out.set_has_challenges(challenge_rules(game) != nullptr);
    out.mutable_languages()->Add(app.languages.begin(), app.languages.end());
    out.mutable_client()->set_version(app.version);
    out.mutable_client()->set_oldest(app.oldest_version);
    out.mutable_client()->set_app_store(app.app_store);
    out.mutable_client()->set_play_store(app.play_store);
    return out;
}

v1::LevelSummary summarize_level(const std::string& id, const Look& look, const LevelSpec& spec,
                                 const std::string& revision) {
    v1::LevelSummary out;
    out.set_id(id);
    out.set_title(look.title);
    out.set_tip(look.tip);
    out.set_theme(look.theme);
    out.set_revision(revision);
    write_terms(spec, *out.mutable_goal(), *out.mutable_allowance());
    for (v1::Target& target : *out.mutable_goal()->mutable_targets()) {
        if ((target.has_floors() || target.has_covers()) && !out.has_terrain()) {
            write_terrain({.floors = spec.terrain.floors, .covers = spec.terrain.covers}, spec.board.width(),
                          *out.mutable_terrain());
        }
        if (!target.has_block()) continue;
        write_profile(spec.profiles[target.block() - 1], *out.add_profiles());
        target.set_block(out.profiles_size());
    }
    for (const v1::Capability need : later_needs(spec)) out.add_needs(need);
    return out;
}

}  // namespace match3::server
