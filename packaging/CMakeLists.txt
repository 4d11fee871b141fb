# Populates share/ in the build tree, installs it, and configures CPack.

set(share_dir "${PROJECT_BINARY_DIR}/share")
foreach(file_name xref.cmake xrefConfig.cmake UpdateIndex.cmake)
  configure_file(../cmake/${file_name} "${share_dir}/xref/${file_name}" COPYONLY)
endforeach()
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${share_dir}/xref/xrefConfigVersion.cmake"
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

foreach(file_name BUILD.bazel MODULE.bazel WORKSPACE defs.bzl)
  configure_file(../bazel/${file_name} "${share_dir}/xref/bazel/${file_name}" COPYONLY)
endforeach()
file(CREATE_LINK ../../../bin/xref "${share_dir}/xref/bazel/xref" SYMBOLIC)
file(CREATE_LINK ../../../lib/xref "${share_dir}/xref/bazel/lib" SYMBOLIC)

configure_file(completion.bash "${share_dir}/bash-completion/completions/xref" COPYONLY)
configure_file(../LICENSE "${share_dir}/doc/xref/copyright" COPYONLY)

set(manual_path "${share_dir}/man/man1/xref.1")
add_custom_command(OUTPUT "${manual_path}" DEPENDS xref Manual.cmake xref.1.in VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:xref>" "-DOUTPUT=${manual_path}"
    "-DVERSION=${PROJECT_VERSION}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Manual.cmake")
add_custom_target(xref_manual ALL DEPENDS "${manual_path}")

install(DIRECTORY "${share_dir}/" DESTINATION share)
install(DIRECTORY ../docs/ DESTINATION share/doc/xref OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The xref developers")
set(CPACK_PACKAGE_DESCRIPTION "A Clang plugin records the symbols and references of each translation\nunit during the build; xref merges them into one index and queries it.")
set(CPACK_PACKAGE_FILE_NAME "xref-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The HTTP module is embedded in the executable as data, so dpkg-shlibdeps does
# not detect its dependency on cpp-httplib.
string(REGEX MATCH "^[0-9]+\\.[0-9]+" httplib_abi "${XREF_HTTPLIB_VERSION}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS libcpp-httplib${httplib_abi})
get_property(clang_packages GLOBAL PROPERTY XREF_PLUGIN_VERSIONS)
list(SORT clang_packages COMPARE NATURAL ORDER DESCENDING)
list(TRANSFORM clang_packages PREPEND clang-)
list(JOIN clang_packages " | " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
