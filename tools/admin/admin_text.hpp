#pragma once

// The admin API's answers, printed for a person.

#include "match3/v1/admin.pb.h"

namespace match3::tools {

void show(const v1::GetStatusResponse& status);
void show(const v1::ReloadLevelsResponse& reload);
void show(const v1::Player& player);
void show(const v1::Game& game);
void show(const v1::ListLiveGamesResponse& list);
void show(const v1::ListEventsResponse& list);
void show(const v1::ListPlayerGamesResponse& list, const std::string& player_id);

}  // namespace match3::tools
