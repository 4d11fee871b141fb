# Generates the manual page from the --help output of every subcommand.
# Inputs: PROGRAM (the xref executable), OUTPUT (the file to write) and VERSION.

# Sets output_variable to the output of "PROGRAM [SUBCOMMAND] --help".
function(read_help output_variable)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE help_text
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${output_variable} "${help_text}" PARENT_SCOPE)
endfunction()

# Sets output_variable to text, escaped so that roff prints it literally.
function(escape_roff output_variable text)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  set(${output_variable} "${text}" PARENT_SCOPE)
endfunction()

# Before the example, each line that has a word indented by two spaces lists a subcommand.
read_help(main_help)
string(REGEX REPLACE "\nExample:.*" "" main_help "${main_help}")
string(REGEX MATCHALL "\n  [a-z]+ " command_names "${main_help}")

foreach(command_name IN LISTS command_names)
  string(STRIP "${command_name}" command_name)
  read_help(command_help ${command_name})
  escape_roff(command_help "${command_help}")
  string(APPEND COMMANDS ".SS ${command_name}\n.nf\n${command_help}\n.fi\n")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)
configure_file("${CMAKE_CURRENT_LIST_DIR}/xref.1.in" "${OUTPUT}" @ONLY)
