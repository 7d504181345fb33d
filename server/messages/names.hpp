#pragma once

// The schema's values as words for logs and metrics: MODE_SOLO is "solo".

#include <string>

#include "match3/v1/play.pb.h"

namespace match3::server {

[[nodiscard]] std::string name_of(v1::Mode mode);
[[nodiscard]] std::string name_of(v1::EndReason reason);
[[nodiscard]] std::string name_of(v1::Verdict verdict);
[[nodiscard]] std::string name_of(v1::RefusalReason reason);
[[nodiscard]] std::string name_of(v1::CloseCode code);

}  // namespace match3::server
