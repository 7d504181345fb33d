#pragma once

#include "match3/v1/social.pb.h"

namespace match3::tools {

/// A player's friends, challenges and inbox, printed for a person.
void show(const v1::SocialData& data);

}  // namespace match3::tools
