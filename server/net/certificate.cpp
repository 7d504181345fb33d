#include "server/net/certificate.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <ctime>
#include <stdexcept>
#include <utility>

#include "match3/toml_file/file_problem.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"

namespace match3::server {
namespace {

// A chain of three has about 5 KB.
constexpr std::size_t max_file_bytes = 256 * 1024;

TlsContext load(const std::string& chain_path, const std::string& key_path) {
    // These say better than OpenSSL why a file cannot be read.
    (void)read_file(chain_path, max_file_bytes);
    (void)read_file(key_path, max_file_bytes);
    const auto require = [](int outcome, const std::string& otherwise) {
        const char* reason = ERR_reason_error_string(ERR_peek_error());
        ERR_clear_error();
        if (outcome != 1) throw std::runtime_error(otherwise + (reason ? " (" + std::string(reason) + ")" : ""));
    };
    TlsContext context = new_tls_context();
    SSL_CTX* settings = context.get();
    // Or OpenSSL would ask for the passphrase at the terminal.
    SSL_CTX_set_default_passwd_cb(settings, [](char*, int, int, void*) { return -1; });
    // The key comes first, so that one of another pair is told from one that cannot be read.
    require(SSL_CTX_use_PrivateKey_file(settings, key_path.c_str(), SSL_FILETYPE_PEM),
            key_path + ": it must hold a private key in PEM form, with no passphrase");
    require(SSL_CTX_use_certificate_chain_file(settings, chain_path.c_str()),
            chain_path + ": it must hold whole certificates in PEM form, the server's own first");
    require(SSL_CTX_check_private_key(settings), key_path + ": it is not the key of the certificate in " + chain_path);
    // A client that comes back brings its session in a ticket, so none takes memory here.
    SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(settings, 1);
    return context;
}

std::int64_t expiry_ms(const TlsContext& context) {
    std::tm time{};
    ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(context.get())), &time);
    return std::int64_t{timegm(&time)} * 1000;
}

bool has_expired(const TlsContext& context) {
    return expiry_ms(context) / 1000 < std::time(nullptr);
}

}  // namespace

Certificate::Certificate(std::string port, std::string chain_path, std::string key_path)
    : chain_path_(std::move(chain_path)),
      key_path_(std::move(key_path)),
      loaded_(fingerprint()),
      last_seen_(loaded_),
      context_(load(chain_path_, key_path_)),
      facts_{std::move(port), expiry_ms(context_)} {
    if (has_expired(context_)) log::error("the certificate has expired", {{"file", chain_path_}});
}

TlsSession Certificate::new_session() const {
    const std::lock_guard lock(mutex_);
    TlsSession session(SSL_new(context_.get()));
    if (!session) throw std::bad_alloc();
    SSL_set_accept_state(session.get());
    return session;
}

CertificateFacts Certificate::facts() const {
    const std::lock_guard lock(mutex_);
    return facts_;
}

void Certificate::reload() {
    loaded_ = last_seen_ = fingerprint();
    try {
        TlsContext fresh = load(chain_path_, key_path_);
        if (has_expired(fresh)) throw std::runtime_error(chain_path_ + ": the certificate has expired");
        const std::lock_guard lock(mutex_);
        context_.swap(fresh);
        facts_.expires_ms = expiry_ms(context_);
        facts_.problem.clear();
        log::info("certificate reloaded", {{"port", facts_.port}});
    } catch (const std::runtime_error& failure) {
        const std::lock_guard lock(mutex_);
        facts_.problem = valid_utf8(failure.what());
        log::error("certificate not reloaded, so the old one stays",
                   {{"port", facts_.port}, {"cause", facts_.problem}});
    }
}

void Certificate::follow_files() {
    const std::size_t seen = fingerprint();
    if (std::exchange(last_seen_, seen) == seen && seen != loaded_) reload();
}

// Of the contents, since a file's time need not change when a link to it is swapped.
std::size_t Certificate::fingerprint() const {
    try {
        return std::hash<std::string>()(read_file(chain_path_, max_file_bytes) + read_file(key_path_, max_file_bytes));
    } catch (const FileProblem& problem) {
        return std::hash<std::string>()(problem.what());
    }
}

}  // namespace match3::server
