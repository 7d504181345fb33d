#pragma once

#include <map>
#include <string_view>

namespace match3::reference {

/// How often each rule came into play, by a literal name. Agreement on a rule that never did would prove nothing.
using Seen = std::map<std::string_view, int>;

}  // namespace match3::reference
