# Each harness is built as replay-FORMAT, which runs it on the files in its
# arguments, and with XREF_FUZZ also as the libFuzzer program fuzz-FORMAT.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
xref_library(xref_exercise
  SOURCES
    Exercise.cpp
    Exercise.h
  LIBRARIES xref_export xref_merger xref_text xref_web_routing)

foreach(prefix Shard Index)
  string(TOLOWER ${prefix} format)
  add_executable(replay-${format} ${prefix}Harness.cpp Replay.cpp)
  xref_sanitize(replay-${format})
  target_link_libraries(replay-${format} PRIVATE xref_exercise)

  # Declared in every build, so that scripts/lint finds its compile command.
  add_library(xref_${format}_mutator OBJECT EXCLUDE_FROM_ALL ${prefix}Mutator.cpp Mutation.h)
  target_link_libraries(xref_${format}_mutator PUBLIC xref_exercise)
  if(XREF_FUZZ)
    add_executable(fuzz-${format} ${prefix}Harness.cpp)
    target_link_libraries(fuzz-${format} PRIVATE xref_${format}_mutator -fsanitize=fuzzer)
  endif()
endforeach()
