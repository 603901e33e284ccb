cmake_minimum_required(VERSION 3.20)
project(play_hand LANGUAGES C)

find_package(razz REQUIRED)
foreach(name play_hand run_table)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE razz::c)
endforeach()
