#include "server/app/certificates.hpp"

#include <pthread.h>

#include <utility>

namespace match3::server {
namespace {

constexpr std::chrono::seconds between_file_checks{1};

}  // namespace

Certificates::Certificates(const TlsSettings& settings) {
    const bool own_pair = !settings.admin_cert.empty();
    if (!settings.cert.empty()) players_ = &all_.emplace_back("public", settings.cert, settings.key);
    if (settings.admin) {
        admins_ = own_pair ? &all_.emplace_back("admin", settings.admin_cert, settings.admin_key) : players_;
    }
    if (all_.empty()) return;
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    pthread_setname_np(thread_.native_handle(), "match3-tls");
}

std::vector<CertificateFacts> Certificates::facts() const {
    std::vector<CertificateFacts> facts;
    facts.reserve(all_.size());
    for (const Certificate& certificate : all_) facts.push_back(certificate.facts());
    return facts;
}

void Certificates::reload() {
    const std::lock_guard lock(mutex_);
    asked_ = true;
    changed_.notify_one();
}

void Certificates::run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, stop, between_file_checks, [this] { return asked_; });
        const bool asked = std::exchange(asked_, false);
        lock.unlock();
        for (Certificate& certificate : all_) asked ? certificate.reload() : certificate.follow_files();
    }
}

}  // namespace match3::server
