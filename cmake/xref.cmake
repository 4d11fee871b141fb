# Indexes every target of a project, without changes to its CMake files:
#
#   cmake -B build -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=PREFIX/share/xref/xref.cmake
#   cmake --build build --target xref

include_guard(GLOBAL)
set_property(GLOBAL PROPERTY XREF_ALL_TARGETS ON)
include("${CMAKE_CURRENT_LIST_DIR}/xrefConfig.cmake")
