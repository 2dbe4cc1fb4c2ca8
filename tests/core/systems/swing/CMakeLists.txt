bouncelab_core_test(swing_test swing_test.cpp)
