mote_add_tests()
