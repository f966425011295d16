add_test(NAME rules COMMAND plyboard::launcher check my_name ${with_plugin})
add_test(NAME plays COMMAND plyboard::launcher play my_name C2 random --seed 1 --json ${with_plugin})
set_tests_properties(plays PROPERTIES PASS_REGULAR_EXPRESSION "\"ending\": \"rules\"")
