add_test(NAME plays COMMAND plyboard::launcher
  play @GAME@ computer:searcher=my_name,nodes=100 random --seed 1 --json ${with_plugin})
set_tests_properties(plays PROPERTIES PASS_REGULAR_EXPRESSION "\"ending\": \"rules\"")
