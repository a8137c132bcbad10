# Builds each example against each library:
#   cmake -B build -DCMAKE_PREFIX_PATH=PACKAGE && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.20)
project(AppetiteExamples C CXX)
set(CMAKE_CXX_STANDARD 17)
find_package(Appetite @VERSION@ REQUIRED)
enable_testing()

file(GLOB sources *.c *.cpp)
foreach(source ${sources})
  get_filename_component(name "${source}" NAME_WE)
  foreach(linkage static shared)
    add_executable(${name}-${linkage} "${source}")
    target_link_libraries(${name}-${linkage} PRIVATE Appetite::${linkage})
    add_test(NAME ${name}-${linkage} COMMAND ${name}-${linkage} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endforeach()
endforeach()
