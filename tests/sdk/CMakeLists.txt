match3_js_tests(Sdk
    NAMES Conformance Examples Generator Package Suite
    ENVIRONMENT TESTED_NPM_PACKAGE=${PROJECT_BINARY_DIR}/sdk/typescript/package
                TESTED_CORE=${PROJECT_BINARY_DIR}/mobile_client/web/core.wasm)
