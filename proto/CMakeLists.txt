set(schemas game play lobby moderation api sign_in admin replay review staff evidence share archive publishing editing peers)
list(APPEND schemas competition_results competitions)
list(APPEND schemas tuning)
list(APPEND schemas stats)
list(APPEND schemas items wallet)
list(APPEND schemas inbox social friends)
set(generated ${PROJECT_BINARY_DIR}/generated)
list(TRANSFORM schemas REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/match3/v1/\\0.proto" OUTPUT_VARIABLE inputs)
list(TRANSFORM schemas REPLACE ".+" "${generated}/match3/v1/\\0.pb.cc" OUTPUT_VARIABLE sources)
list(TRANSFORM schemas REPLACE ".+" "${generated}/match3/v1/\\0.pb.h" OUTPUT_VARIABLE headers)

file(MAKE_DIRECTORY ${generated})
add_custom_command(
    OUTPUT ${sources} ${headers}
    COMMAND protobuf::protoc --proto_path=${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${generated} ${inputs}
    DEPENDS ${inputs}
    COMMENT "Generating C++ from the schema")

# Generated code is not held to our warnings.
add_library(match3_proto STATIC ${sources})
add_library(match3::proto ALIAS match3_proto)
target_compile_features(match3_proto PUBLIC cxx_std_20)
target_include_directories(match3_proto SYSTEM PUBLIC ${generated})
target_link_libraries(match3_proto PUBLIC protobuf::libprotobuf)
