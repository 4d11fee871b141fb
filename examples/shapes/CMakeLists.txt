# An ordinary CMake project, which does not refer to xref.
cmake_minimum_required(VERSION 4.4)
project(shapes CXX)

add_executable(shapes Main.cpp Shapes.cpp)
