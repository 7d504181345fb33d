#include "server/app/program.hpp"

int main(int argc, char** argv) {
    return match3::server::run_program(argc, argv);
}
