bouncelab_core_test(numbers_test io/numbers_test.cpp)

add_subdirectory(systems)
