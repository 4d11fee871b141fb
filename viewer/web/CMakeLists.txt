# The code browser. This directory has the request, response and URL types that
# its subdirectories share. They depend on each other in this order:
#   server, static_site -> routing -> pages -> render -> here -> assets
#                                  -> endpoints -> here
add_subdirectory(assets)

xref_library(xref_web
  SOURCES
    DirectoryListing.cpp
    DirectoryListing.h
    HttpMessage.h
    RequestContext.cpp
    RequestContext.h
    Responses.cpp
    Responses.h
    SearchParameters.cpp
    SearchParameters.h
    SiteState.cpp
    SiteState.h
    UrlBuilder.cpp
    UrlBuilder.h
  LIBRARIES xref_api xref_history xref_web_assets)

add_subdirectory(render)
add_subdirectory(pages)
add_subdirectory(endpoints)
add_subdirectory(routing)
add_subdirectory(server)
add_subdirectory(static_site)
