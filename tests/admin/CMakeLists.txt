match3_js_tests(Admin NAMES Command Detection Dialog Editor Folder Nodes Page Review Staff Support)
match3_js_tests(Admin NAMES Keys Tls Webhooks)
match3_js_tests(Admin NAMES Stats)
match3_js_tests(Admin NAMES Publishing Site ENVIRONMENT TESTED_SITE=${PROJECT_BINARY_DIR}/web)
