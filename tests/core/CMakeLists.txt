bouncelab_core_test(numbers_test io/numbers_test.cpp)
bouncelab_core_test(numerics_test math/numerics_test.cpp)

add_subdirectory(systems)
