#include "server/db/postgres_url.hpp"

#include <gtest/gtest.h>

#include "server/db/postgres.hpp"

namespace match3::server {
namespace {

TEST(PostgresUrl, OneThatCouldSpillItsPasswordIsRefused) {
    for (const char* url :
         {"postgres://u:p%40ss@db:5432/name", "postgresql://db/name?sslmode=require", "postgres:///name"}) {
        EXPECT_EQ(check_postgres_url(url), std::nullopt) << url;
    }
    for (const char* url : {"postgres://u:p@ss@db/name", "postgres://u:p/ss@db/name", "postgres://u:pass/name",
                            "postgres://u:p%zz@db", "mysql://db/name", "host=db", ""}) {
        EXPECT_NE(check_postgres_url(url), std::nullopt) << url;
    }
}

TEST(PostgresUrl, AnotherHostMustProveWhoItIsUnlessTheUrlSaysOtherwise) {
    const auto mode = [](const std::string& rest) { return postgres_parameters("postgres://" + rest)["sslmode"]; };
    for (const char* far : {"db/name", "localhost,10.0.0.2/name", "127.0.0.1.example/name", "/name?hostaddr=10.0.0.2"})
        EXPECT_EQ(mode(far), "verify-full") << far;
    for (const char* near : {"/name", "localhost/name", "127.0.0.1:1,[::1]:2/name", "/name?host=/run/postgresql"})
        EXPECT_EQ(mode(near), "") << near;
    EXPECT_EQ(mode("db/name?sslmode=disable"), "disable");
    EXPECT_EQ(postgres_parameters("postgres://db/name?sslrootcert=ours.pem")["sslrootcert"], "ours.pem");
    EXPECT_FALSE(postgres_parameters("postgres://db/name?sslmode=require").contains("sslrootcert"));
}

TEST(PostgresUrl, AHostThatHasFailedIsTriedLast) {
    const auto order = [](const std::string& hosts, const std::string& host, const std::string& port) {
        PostgresParameters parameters = postgres_parameters("postgres://" + hosts);
        try_host_last(parameters, host, port);
        return parameters["host"] + " " + parameters["port"];
    };
    EXPECT_EQ(order("a,b,c/name", "a", "5432"), "b,c,a ,,");
    EXPECT_EQ(order("a:1,a:2,b:3/name", "a", "2"), "b,a,a 3,1,2");
    EXPECT_EQ(order("/name?host=a,b&port=7", "a", "7"), "b,a 7,7");
}

}  // namespace
}  // namespace match3::server
