cmake_minimum_required(VERSION 3.20)
project(own_player LANGUAGES CXX)

find_package(razz REQUIRED)
add_executable(own_player own_player.cpp)
target_link_libraries(own_player PRIVATE razz::razz)
target_compile_definitions(own_player PRIVATE EXPERT="${razz_EXPERT}")
