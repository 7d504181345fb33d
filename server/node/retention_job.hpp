#pragma once

#include "server/runtime/runtime.hpp"

namespace match3::server {

/// Has what expires deleted, in slices inside ordinary commits.
class RetentionJob : Component {
public:
    explicit RetentionJob(Runtime& runtime) : Component(runtime) {}

    [[nodiscard]] Time deadline() const { return next_slice_; }
    /// Only the node that leads deletes anything.
    void run(bool leads);
    /// Deletes the notices that there were at the last call.
    void delete_old_notices();

private:
    void expire(bool leads, bool more_history);

    Time next_slice_{};
    std::int64_t old_notices_ = 0;
};

}  // namespace match3::server
