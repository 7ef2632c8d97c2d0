include(../support/support.cmake)
mote_add_tests(test_support)
