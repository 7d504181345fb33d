match3_js_tests(Admin NAMES Command Detection Dialog Folder Nodes Page Review Support)
