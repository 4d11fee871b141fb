add_subdirectory(transport)

xref_library(xref_web_server
  SOURCES
    Server.cpp
    Server.h
    TransportLoader.cpp
    TransportLoader.h
  LIBRARIES xref_web_routing ${CMAKE_DL_LIBS})

set(transport_module "${CMAKE_CURRENT_BINARY_DIR}/transport/transport.so")
add_dependencies(xref_web_server xref_transport)
set_source_files_properties(TransportLoader.cpp PROPERTIES
  OBJECT_DEPENDS "${transport_module}"
  COMPILE_DEFINITIONS "XREF_TRANSPORT_MODULE=\"${transport_module}\"")
