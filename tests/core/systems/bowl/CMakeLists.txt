bouncelab_core_test(bowl_test bowl_test.cpp)
