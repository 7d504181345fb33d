#include "server/net/link_cipher.hpp"

#include <gtest/gtest.h>

namespace match3::server {
namespace {

struct Ends {
    explicit Ends(const LinkKey& listeners_key = {1}) {
        EXPECT_TRUE(dialer.meet(listener.greeting(), {1}, true));
        EXPECT_TRUE(listener.meet(dialer.greeting(), listeners_key, false));
    }

    std::string frame(std::string_view plain) {
        std::string bytes;
        dialer.append_frame(bytes, plain);
        EXPECT_EQ(LinkCipher::length_at(bytes.data()), bytes.size() - LinkCipher::length_size);
        return bytes.substr(LinkCipher::length_size);
    }

    LinkCipher dialer;
    LinkCipher listener;
};

std::string opened(LinkCipher& cipher, std::string frame) {
    return std::string(cipher.open(frame.data(), frame.size()).value_or("refused"));
}

TEST(LinkCipher, CarriesFramesInOrderAndHidesThem) {
    Ends ends;
    const std::string secret = ends.frame("a secret");
    EXPECT_EQ(secret.find("secret"), std::string::npos);
    EXPECT_EQ(opened(ends.listener, secret), "a secret");
    EXPECT_EQ(opened(ends.listener, ends.frame("")), "");
}

TEST(LinkCipher, RefusesAnotherKeyAndAnyFrameButTheNext) {
    Ends strangers({2});
    EXPECT_EQ(opened(strangers.listener, strangers.frame("x")), "refused");

    Ends changed;
    std::string frame = changed.frame("x");
    frame[0] ^= 1;
    EXPECT_EQ(opened(changed.listener, frame), "refused");

    Ends repeated;
    frame = repeated.frame("x");
    EXPECT_EQ(opened(repeated.listener, frame), "x");
    EXPECT_EQ(opened(repeated.listener, frame), "refused");
    EXPECT_EQ(opened(repeated.dialer, frame), "refused");
    Ends later;
    EXPECT_EQ(opened(later.listener, frame), "refused");
    Ends cut;
    EXPECT_EQ(opened(cut.listener, "short"), "refused");
}

TEST(LinkCipher, IsNotFooledByItsOwnGreeting) {
    LinkCipher alone;
    EXPECT_TRUE(alone.meet(alone.greeting(), {1}, false));
    std::string echo;
    alone.append_frame(echo, "");
    EXPECT_EQ(opened(alone, echo.substr(LinkCipher::length_size)), "refused");
    EXPECT_FALSE(alone.meet(std::string(LinkCipher::greeting_size, 'G'), {1}, false));
}

}  // namespace

}  // namespace match3::server
