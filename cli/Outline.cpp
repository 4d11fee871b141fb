//===- Outline.cpp - xref outline -----------------------------------------===//

#include "cli/QueryCommand.h"
#include "viewer/api/FileContents.h"

namespace xref::cli {

namespace {

const CommandRegistration<ListCommand<FileCommand, api::getOutline>>
    Registration({"outline", CommandGroup::Query,
                  "List the declarations in a file",
                  "xref outline src/widget.h"});

} // namespace

} // namespace xref::cli
