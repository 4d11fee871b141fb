# Implements the options XREF_SANITIZE and XREF_FUZZ.

set(xref_sanitizer_compile_options
  -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
# Unlike Clang, GCC links the runtimes dynamically by default. The dynamic loader
# would then find the system's, which belong to an older GCC. The static UBSan needs
# __dynamic_cast from the static libstdc++, which precedes it on the command line.
set(xref_sanitizer_link_options -fsanitize=address,undefined
  "$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan;-Wl,--undefined=__dynamic_cast>")

# xref_sanitize(TARGET): instruments TARGET if XREF_SANITIZE is on.
function(xref_sanitize target)
  if(XREF_SANITIZE)
    target_compile_options(${target} PRIVATE ${xref_sanitizer_compile_options})
    target_link_options(${target} PUBLIC ${xref_sanitizer_link_options})
  endif()
endfunction()

# A fuzzing build never loads its plugins, so it also instruments the libraries
# that they link.
if(XREF_FUZZ)
  add_compile_options(${xref_sanitizer_compile_options}
    -fsanitize=fuzzer-no-link -O1 -gline-tables-only -UNDEBUG)
  add_link_options(${xref_sanitizer_link_options})
endif()
