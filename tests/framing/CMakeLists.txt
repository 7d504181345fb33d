# Only for "./dev bench framing". The linker takes what a program defines before what its libraries do.
match3_program(match3-server-asio
    SOURCES asio_web_sockets.cpp ${PROJECT_SOURCE_DIR}/server/app/main.cpp
    LINK match3::app)
set_target_properties(match3-server-asio PROPERTIES EXCLUDE_FROM_ALL ON)
