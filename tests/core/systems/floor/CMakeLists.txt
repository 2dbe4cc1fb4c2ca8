bouncelab_core_test(floor_test floor_test.cpp)
