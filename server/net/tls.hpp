#pragma once

// TLS, by OpenSSL.

#include <memory>
#include <string>
#include <string_view>

struct bio_st;
struct ssl_ctx_st;
struct ssl_st;

namespace match3::server {

struct FreeTls {
    void operator()(bio_st* buffer) const;
    void operator()(ssl_ctx_st* context) const;
    void operator()(ssl_st* session) const;
};
/// A session keeps its context alive.
using TlsContext = std::unique_ptr<ssl_ctx_st, FreeTls>;
using TlsSession = std::unique_ptr<ssl_st, FreeTls>;

/// TLS 1.2 and 1.3, with forward secrecy. Its sessions hold no buffers while they are idle.
[[nodiscard]] TlsContext new_tls_context();

/// Makes sessions that accept only this host, as vouched for by the system's authorities or those of SSL_CERT_FILE.
class TlsClient {
public:
    explicit TlsClient(std::string host);

    [[nodiscard]] TlsSession new_session() const;

private:
    std::string host_;
    TlsContext context_;
};

/// Encrypts and decrypts in memory, for sessions whose handshake is done and whose sockets somebody else reads and
/// writes. All of them share its buffers, which are empty between calls. What is to be sent is appended to `out`.
class TlsCodec {
public:
    TlsCodec();

    void adopt(ssl_st* session);
    /// Appends what has now arrived whole to `plain`. Returns false if the session has ended or is broken.
    bool decrypt(ssl_st* session, std::string_view received, std::string& plain, std::string& out);
    /// Returns false if the session is broken.
    bool encrypt(ssl_st* session, std::string_view plain, std::string& out);
    void close(ssl_st* session, std::string& out);

private:
    void drain(std::string& out);

    std::unique_ptr<bio_st, FreeTls> incoming_;
    std::unique_ptr<bio_st, FreeTls> outgoing_;
};

}  // namespace match3::server
