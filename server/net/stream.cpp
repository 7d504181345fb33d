#include "server/net/stream.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <boost/asio/ssl/error.hpp>

namespace match3::server {

namespace asio = boost::asio;
using boost::system::error_code;

void Stream::secure(TlsSession session) {
    error_code ignored;
    socket_.non_blocking(true, ignored);
    session_ = std::move(session);
    SSL_set_fd(session_.get(), socket_.native_handle());
}

bool Stream::handshake_is_unfinished() const {
    // A session that has failed counts as being in its handshake again, but stays in the last state of that.
    return session_ && SSL_get_state(session_.get()) != TLS_ST_OK;
}

std::string Stream::explain(error_code error) const {
    if (session_ && SSL_get_verify_result(session_.get()) != X509_V_OK) {
        return "its certificate is not trusted: " +
               std::string(X509_verify_cert_error_string(SSL_get_verify_result(session_.get()))) +
               "; SSL_CERT_FILE can name an authority";
    }
    return handshake_is_unfinished() ? "no TLS handshake: " + error.message() : error.message();
}

void Stream::end_sending() {
    if (session_ && socket_.is_open() && SSL_shutdown(session_.get()) < 0) ERR_clear_error();
    error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
}

template <class Call>
Stream::Step Stream::try_once(std::size_t size, Call call) {
    // The session still has the descriptor's number, which may be another connection's by now.
    if (!socket_.is_open()) return {asio::error::operation_aborted};
    Step step;
    ERR_clear_error();
    if (size == 0 || call(step.bytes) == 1) return step;
    const int cause = errno;
    switch (SSL_get_error(session_.get(), 0)) {
        case SSL_ERROR_WANT_READ: return {.wait = Socket::wait_read};
        case SSL_ERROR_WANT_WRITE: return {.wait = Socket::wait_write};
        case SSL_ERROR_ZERO_RETURN: return {asio::error::eof};
        case SSL_ERROR_SYSCALL: step.error = {cause != 0 ? cause : ECONNRESET, boost::system::system_category()}; break;
        default: step.error = {static_cast<int>(ERR_peek_error()), asio::error::get_ssl_category()};
    }
    ERR_clear_error();
    return step;
}

Stream::Step Stream::read(asio::mutable_buffer room) {
    return try_once(room.size(),
                    [&](std::size_t& done) { return SSL_read_ex(session_.get(), room.data(), room.size(), &done); });
}

Stream::Step Stream::write(asio::const_buffer bytes) {
    return try_once(bytes.size(),
                    [&](std::size_t& done) { return SSL_write_ex(session_.get(), bytes.data(), bytes.size(), &done); });
}

}  // namespace match3::server
