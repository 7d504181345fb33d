#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "server/app/settings.hpp"
#include "server/net/certificate.hpp"

namespace match3::server {

/// The ports' certificates, and a thread that follows their files.
class Certificates {
public:
    /// Throws `std::runtime_error` if one cannot be used.
    explicit Certificates(const TlsSettings& settings);

    // Null for a port without TLS.
    [[nodiscard]] const Certificate* for_players() const { return players_; }
    [[nodiscard]] const Certificate* for_admins() const { return admins_; }

    [[nodiscard]] std::vector<CertificateFacts> facts() const;
    /// Has the thread read the files now, changed or not.
    void reload();

private:
    void run(const std::stop_token& stop);

    std::list<Certificate> all_;
    const Certificate* players_ = nullptr;
    const Certificate* admins_ = nullptr;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool asked_ = false;
    std::jthread thread_;
};

}  // namespace match3::server
