xref_find(path XREF_HTTPLIB_INCLUDE libcpp-httplib-dev httplib.h)
xref_find(program XREF_PKG_CONFIG pkgconf pkg-config)
xref_stop_if_missing()
find_package(PkgConfig REQUIRED)
pkg_check_modules(XREF_HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(xref_transport MODULE Transport.cpp)
target_link_libraries(xref_transport PRIVATE
  PkgConfig::XREF_HTTPLIB Threads::Threads)
set_target_properties(xref_transport PROPERTIES PREFIX "" OUTPUT_NAME transport
  LIBRARY_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")
