xref_find(library XREF_GTEST libgtest-dev gtest)
xref_find(library XREF_GTEST_MAIN libgtest-dev gtest_main)
xref_find(library XREF_RAPIDCHECK librapidcheck-dev rapidcheck)
xref_stop_if_missing()

# xref_unit_test(NAME LIBRARY...): builds NAME.cpp into a program that lit runs.
function(xref_unit_test name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE
    ${ARGN} "${XREF_RAPIDCHECK}" "${XREF_GTEST_MAIN}" "${XREF_GTEST}")
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
endfunction()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder "${suite}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
