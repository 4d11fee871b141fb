add_executable(synthesize EXCLUDE_FROM_ALL Synthesize.cpp)
target_link_libraries(synthesize PRIVATE xref_shard_writer)
add_library(cpu_clock MODULE EXCLUDE_FROM_ALL CpuClock.cpp)
set_target_properties(cpu_clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
