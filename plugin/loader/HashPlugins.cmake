# Writes OUTPUT, a C++ source that defines XrefPluginHash as a hash of all FILES.
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" file_hash)
  string(SHA256 combined_hash "${combined_hash}${file_hash}")
endforeach()
file(WRITE "${OUTPUT}"
  "extern \"C\" [[gnu::visibility(\"default\")]] const char XrefPluginHash[] = \"${combined_hash}\";\n")
