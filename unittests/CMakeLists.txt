xref_find(library XREF_GTEST libgtest-dev gtest)
xref_find(library XREF_GTEST_MAIN libgtest-dev gtest_main)
xref_find(library XREF_RAPIDCHECK librapidcheck-dev rapidcheck)
xref_stop_if_missing()

xref_precompiled_header(xref_unit_test_pch <gtest/gtest.h> <rapidcheck.h>)

# xref_unit_test(NAME SOURCES ... LIBRARIES ...)
# lit runs each program below this directory whose name ends in "Tests".
function(xref_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  xref_sanitize(${name})
  xref_use_precompiled_header(${name} xref_unit_test_pch)
  target_link_libraries(${name} PRIVATE
    ${arg_LIBRARIES} xref_llvm "${XREF_RAPIDCHECK}" "${XREF_GTEST_MAIN}" "${XREF_GTEST}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

configure_file(../test/lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(format)
add_subdirectory(merger)
add_subdirectory(plugin)
add_subdirectory(scanner)
add_subdirectory(support)
add_subdirectory(symbol_ids)
add_subdirectory(viewer/analysis)
add_subdirectory(viewer/lsp)
add_subdirectory(viewer/query)
add_subdirectory(viewer/search)
add_subdirectory(viewer/source)
