cmake_minimum_required(VERSION 3.16)
project(Outsider LANGUAGES CXX)

find_package(BounceLab 0.1 REQUIRED)
add_executable(every_system every_system.cpp)
target_link_libraries(every_system PRIVATE BounceLab::core)
