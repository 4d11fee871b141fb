add_subdirectory(query)
add_subdirectory(query/search)
add_subdirectory(text)
add_subdirectory(web)
