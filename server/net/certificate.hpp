#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "server/net/http.hpp"
#include "server/net/tls.hpp"

namespace match3::server {

/// A certificate chain and its key, from two PEM files that may be replaced while connections are open.
class Certificate {
public:
    /// `port` names it in the log and the status. Throws `std::runtime_error` with the file and the cause.
    Certificate(std::string port, std::string chain_path, std::string key_path);

    // Any thread may call these two.
    [[nodiscard]] TlsSession new_session() const;
    [[nodiscard]] CertificateFacts facts() const;

    // These two read files, and are for one thread at a time.

    /// New connections get what the files hold now. If that cannot be used, they go on getting the old pair.
    void reload();
    /// Reloads if the files have changed, and were the same at the last call: the two are not replaced at once.
    void follow_files();

private:
    [[nodiscard]] std::size_t fingerprint() const;

    const std::string chain_path_;
    const std::string key_path_;
    std::size_t loaded_;
    std::size_t last_seen_;
    mutable std::mutex mutex_;
    TlsContext context_;
    CertificateFacts facts_;
};

}  // namespace match3::server
