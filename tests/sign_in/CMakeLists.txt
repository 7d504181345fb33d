match3_js_tests(SignIn NAMES Flow Links Settings Tokens)
