cmake_minimum_required(VERSION 4.4)
project(client LANGUAGES CXX)

find_package(hetcast 0.1 REQUIRED)
add_executable(client client.cpp)
target_link_libraries(client PRIVATE hetcast::hetcast)
