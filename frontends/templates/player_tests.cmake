add_test(NAME plays COMMAND plyboard::launcher play @GAME@ my_name random --seed 1 --json ${with_plugin})
set_tests_properties(plays PROPERTIES PASS_REGULAR_EXPRESSION "\"ending\": \"rules\"")
