#pragma once

#include "match3/v1/tuning.pb.h"
#include "server/store/participants.hpp"

namespace match3::server::admin_api {

[[nodiscard]] v1::ExperimentReport make_experiment_report(const v1::Experiment& experiment,
                                                          std::span<const participants::Group> groups,
                                                          std::span<const participants::SpendingGroup> spending);

}  // namespace match3::server::admin_api
