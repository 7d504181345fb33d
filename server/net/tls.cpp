#include "server/net/tls.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <new>
#include <utility>

namespace match3::server {

void FreeTls::operator()(BIO* buffer) const {
    BIO_free(buffer);
}

void FreeTls::operator()(SSL_CTX* context) const {
    SSL_CTX_free(context);
}

void FreeTls::operator()(SSL* session) const {
    SSL_free(session);
}

TlsContext new_tls_context() {
    TlsContext context(SSL_CTX_new(TLS_method()));
    if (!context) throw std::bad_alloc();
    SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
    SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20");
    // HTTP and WebSockets have lengths of their own, which show a message that was cut short.
    SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    return context;
}

TlsClient::TlsClient(std::string host) : host_(std::move(host)), context_(new_tls_context()) {
    SSL_CTX_set_default_verify_paths(context_.get());
    SSL_CTX_set_verify(context_.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_read_ahead(context_.get(), 1);
}

TlsSession TlsClient::new_session() const {
    TlsSession session(SSL_new(context_.get()));
    if (!session) throw std::bad_alloc();
    SSL_set_connect_state(session.get());
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session.get()), host_.c_str()) == 1) return session;
    if (SSL_set1_host(session.get(), host_.c_str()) != 1) throw std::bad_alloc();
    SSL_set_tlsext_host_name(session.get(), host_.c_str());
    return session;
}

TlsCodec::TlsCodec() : incoming_(BIO_new(BIO_s_mem())), outgoing_(BIO_new(BIO_s_mem())) {
    if (!incoming_ || !outgoing_) throw std::bad_alloc();
}

void TlsCodec::adopt(SSL* session) {
    BIO_up_ref(incoming_.get());
    BIO_up_ref(outgoing_.get());
    SSL_set0_rbio(session, incoming_.get());
    SSL_set0_wbio(session, outgoing_.get());
}

bool TlsCodec::decrypt(SSL* session, std::string_view received, std::string& plain, std::string& out) {
    std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;  // NOLINT(*-member-init): OpenSSL fills it
    std::size_t size = 0;
    bool sound = BIO_write_ex(incoming_.get(), received.data(), received.size(), &size) == 1;
    while (sound && BIO_ctrl_pending(incoming_.get()) != 0) {
        if (SSL_read_ex(session, record.data(), record.size(), &size) == 1) {
            plain.append(record.data(), size);
        } else {
            sound = SSL_want_read(session) && BIO_ctrl_pending(incoming_.get()) == 0;
        }
    }
    drain(out);
    if (sound) return true;
    // Or the next session would read what this one has left.
    (void)BIO_reset(incoming_.get());
    ERR_clear_error();
    return false;
}

bool TlsCodec::encrypt(SSL* session, std::string_view plain, std::string& out) {
    std::size_t size = 0;
    const bool sound = SSL_write_ex(session, plain.data(), plain.size(), &size) == 1;
    drain(out);
    if (!sound) ERR_clear_error();
    return sound;
}

void TlsCodec::close(SSL* session, std::string& out) {
    if (SSL_shutdown(session) < 0) ERR_clear_error();
    drain(out);
}

void TlsCodec::drain(std::string& out) {
    std::size_t size = BIO_ctrl_pending(outgoing_.get());
    if (size == 0) return;
    out.resize(out.size() + size);
    BIO_read_ex(outgoing_.get(), &out[out.size() - size], size, &size);
}

}  // namespace match3::server
