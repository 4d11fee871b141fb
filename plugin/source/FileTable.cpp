//===- FileTable.cpp - The files that a translation unit has read ---------===//

#include "plugin/source/FileTable.h"

#include "plugin/compat/ClangCompat.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;

namespace xref::plugin::source {

using model::FileIdx;

namespace {

StringRef getInputPath(const CompilerInstance &Compiler) {
  const auto &Inputs = Compiler.getFrontendOpts().Inputs;
  return Inputs.empty() || !Inputs[0].isFile() ? "-" : Inputs[0].getFile();
}

} // namespace

SpliceFilter::SpliceFilter(StringRef Text) : RegionMask(0) {
  for (size_t Offset = Text.find('\\'); Offset != StringRef::npos;
       Offset = Text.find('\\', Offset + 1)) {
    size_t SpliceEnd = Offset + 1;
    while (SpliceEnd < Text.size() && isVerticalWhitespace(Text[SpliceEnd]))
      ++SpliceEnd;
    if (SpliceEnd != Offset + 1 && SpliceEnd < Text.size() &&
        !isWhitespace(Text[SpliceEnd]))
      RegionMask |= getRegionBit(Offset);
  }
}

FileTable::FileTable(CompilerInstance &Compiler, const FileFilter &Filter)
    : Compiler(Compiler), Filter(Filter), Normalizer(getInputPath(Compiler)) {
  for (const std::string &Glob : Filter.ExcludeGlobs) {
    if (Expected<llvm::GlobPattern> Pattern = llvm::GlobPattern::create(Glob))
      ExcludePatterns.push_back(std::move(*Pattern));
    else
      llvm::consumeError(Pattern.takeError());
  }

  // For a module built from a module map, Clang's main file is a generated
  // buffer of #include directives, which has no file entry.
  const SourceManager &SourceMgr = Compiler.getSourceManager();
  const StringRef InputPath = getInputPath(Compiler);
  const FileEntry *Entry =
      SourceMgr.getFileEntryForID(SourceMgr.getMainFileID());
  if (!Entry)
    if (auto Input = Compiler.getFileManager().getOptionalFileRef(InputPath))
      Entry = &Input->getFileEntry();
  addFile(Entry, InputPath, /*WasOpened=*/false);
}

bool FileTable::isSystemFile(const FileEntry *Entry,
                             StringRef SpelledPath) const {
  const bool IsMainFile = Files.empty();
  if (IsMainFile)
    return llvm::any_of(
        Compiler.getFrontendOpts().Inputs,
        [](const FrontendInputFile &Input) { return Input.isSystem(); });
  // This depends on the file's search directory and not on its includer:
  // CMake's precompiled header has `#pragma clang system_header` before it
  // includes the project's headers.
  return Files.front().IsSystem ||
         compat::isInSystemDirectory(Compiler.getPreprocessor(), Entry,
                                     SpelledPath);
}

bool FileTable::isExcluded(StringRef Path) const {
  // Match each suffix of the path, so that `third_party/*` works from any build
  // directory.
  for (; !Path.empty() && !ExcludePatterns.empty();
       Path = Path.split('/').second)
    for (const llvm::GlobPattern &Pattern : ExcludePatterns)
      if (Pattern.match(Path))
        return true;
  return false;
}

FileIdx FileTable::addFile(const FileEntry *Entry, StringRef SpelledPath,
                           bool WasOpened) {
  FileRecord Record;
  Record.IsSystem = isSystemFile(Entry, SpelledPath);
  // Clang resolves symbolic links only for the files that it opens.
  Record.Path =
      Normalizer.normalizePath(SpelledPath, Record.IsSystem,
                               WasOpened ? Entry->tryGetRealPathName() : "");
  Record.IsInProject = (!Record.IsSystem || Filter.ShouldIndexSystemHeaders) &&
                       !isExcluded(Record.Path);
  const auto File = static_cast<FileIdx>(Files.size());
  Files.push_back(std::move(Record));
  IndexByFileEntry[Entry] = File;
  return File;
}

FileIdx FileTable::enterFile(const SrcMgr::FileInfo &Info) {
  const FileEntry *Entry =
      compat::getFileEntry(Info.getContentCache().OrigEntry);
  if (!Entry)
    return FileIdx::None;
  const auto It = IndexByFileEntry.find(Entry);
  const FileIdx File = It != IndexByFileEntry.end()
                           ? It->second
                           : addFile(Entry, Info.getName(), /*WasOpened=*/true);
  FileRecord &Record = Files[model::toUnderlying(File)];
  const auto Text = Info.getContentCache().getBufferDataIfLoaded();
  if (++Record.LexCount == 1 && Text) {
    Record.Text = *Text;
    // Hash here, as the lexer is about to load the same bytes into the cache.
    Record.ContentHash = support::hashBytes(*Text);
    if (Record.IsInProject)
      Record.Splices = SpliceFilter(*Text);
  }
  return File;
}

FileIdx FileTable::getOrAddFile(const SrcMgr::FileInfo &Info) {
  return getOrAddFile(compat::getFileEntry(Info.getContentCache().OrigEntry),
                      Info.getName());
}

FileIdx FileTable::getOrAddFile(const FileEntry *Entry, StringRef SpelledPath) {
  if (!Entry)
    return FileIdx::None;
  const auto It = IndexByFileEntry.find(Entry);
  return It != IndexByFileEntry.end()
             ? It->second
             : addFile(Entry, SpelledPath, /*WasOpened=*/false);
}

void FileTable::addImportedFiles() {
  const auto Reader = Compiler.getASTReader();
  if (!Reader)
    return;
  const auto AddInputFile = [&](const serialization::InputFile &Input, bool) {
    const auto FileRef = Input.getFile();
    const FileEntry *Entry = compat::getFileEntry(FileRef);
    if (Entry && !Input.isOverridden() &&
        (Filter.ShouldIndexSystemHeaders ||
         !isSystemFile(Entry, FileRef->getName())))
      getOrAddFile(Entry, FileRef->getName());
  };
  for (serialization::ModuleFile &Module : Reader->getModuleManager())
    Reader->visitInputFiles(Module, /*IncludeSystem=*/Module.Kind ==
                                        serialization::MK_PCH,
                            /*Complain=*/false, AddInputFile);
}

std::vector<FileIdx> FileTable::getIndexedHeaders() const {
  std::vector<FileIdx> Headers;
  for (uint32_t I = 1; I < Files.size(); ++I)
    if (Files[I].isIndexed())
      Headers.push_back(FileIdx{I});
  llvm::stable_sort(Headers, [&](FileIdx Left, FileIdx Right) {
    return (*this)[Left].FirstExitOrder < (*this)[Right].FirstExitOrder;
  });
  return Headers;
}

StringRef FileTable::loadText(FileRecord &Record) {
  // Bypass the SourceManager, which would diagnose a file that has changed.
  auto Buffer = Compiler.getFileManager().getBufferForFile(Record.Path);
  Record.Text =
      Buffer ? OwnedBuffers.emplace_back(std::move(*Buffer))->getBuffer() : "";
  return Record.Text;
}

uint64_t FileTable::getContentHash(FileIdx File) {
  const uint64_t Hash = (*this)[File].ContentHash;
  return Hash ? Hash : support::hashBytes(getText(File));
}

} // namespace xref::plugin::source
