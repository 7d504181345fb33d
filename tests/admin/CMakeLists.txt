match3_js_tests(Admin NAMES Command Detection Dialog Nodes Page Review Support)
