#include "model/ModelFile.h"
#include "model/Spelling.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace forkjoin {
namespace {

struct BuiltinTable {
  llvm::StringLiteral Name;
  llvm::StringLiteral Text;
};

constexpr BuiltinTable BuiltinTables[] = {
#include "BuiltinTables.inc"
};

} // namespace

static std::shared_ptr<const Model> builtinModel() {
  static const std::shared_ptr<const Model> Shared = [] {
    auto Parsed = std::make_shared<Model>();
    for (const BuiltinTable &Table : BuiltinTables) {
      llvm::Expected<Library> Read = parseLibrary({Table.Text, Table.Name});
      if (!Read)
        llvm::report_fatal_error(Read.takeError(), /*gen_crash_diag=*/false);
      Read->IsBuiltin = true;
      Parsed->add(std::move(*Read));
    }
    return Parsed;
  }();
  return Shared;
}

static llvm::Expected<Library> readLibrary(llvm::StringRef Name,
                                           llvm::StringRef SourceFile) {
  llvm::Expected<std::string> Path = findModelFile(Name, SourceFile);
  if (!Path)
    return Path.takeError();
  auto Text = llvm::MemoryBuffer::getFile(*Path);
  if (!Text)
    return llvm::createStringError(
        *Path + ": cannot read the model file: " + Text.getError().message());
  return parseLibrary(**Text);
}

llvm::Expected<std::string> findModelFile(llvm::StringRef Name,
                                          llvm::StringRef SourceFile) {
  namespace fs = llvm::sys::fs;
  namespace path = llvm::sys::path;
  if (path::is_absolute(Name)) {
    if (fs::exists(Name))
      return Name.str();
    return llvm::createStringError(Name + ": no such model file");
  }

  llvm::SmallString<256> Source(SourceFile);
  if (std::error_code Failure = fs::make_absolute(Source))
    return llvm::createFileError(SourceFile, Failure);
  path::remove_dots(Source, /*remove_dot_dot=*/true);
  const llvm::StringRef Nearest = path::parent_path(Source);
  for (llvm::StringRef Folder = Nearest; !Folder.empty();
       Folder = path::parent_path(Folder)) {
    llvm::SmallString<256> Candidate(Folder);
    path::append(Candidate, Name);
    if (fs::exists(Candidate))
      return std::string(Candidate);
  }
  return llvm::createStringError(Name + ": no such model file in '" + Nearest +
                                 "' or any folder above it");
}

llvm::Expected<std::shared_ptr<const Model>>
loadModel(llvm::ArrayRef<std::string> Names, llvm::StringRef SourceFile) {
  if (Names.empty())
    return builtinModel();

  // A user's files are read every time, so that an editor sees their changes.
  auto Combined = std::make_shared<Model>();
  for (const std::string &Name : Names) {
    llvm::Expected<Library> Read = readLibrary(Name, SourceFile);
    if (!Read)
      return Read.takeError();
    Combined->add(std::move(*Read));
  }
  const std::shared_ptr<const Model> Builtins = builtinModel();
  for (const Library &Builtin : Builtins->libraries())
    Combined->add(Builtin);
  return Combined;
}

std::optional<WaitKind> parseWaitKind(llvm::StringRef Name) {
  return valueSpelled<WaitKind>(WaitKindSpellings, Name);
}

llvm::StringRef nameOf(WaitKind Kind) {
  for (const Spelling<WaitKind> &Each : WaitKindSpellings)
    if (Each.Value == Kind)
      return Each.Text;
  llvm_unreachable("every kind of wait has a spelling");
}

} // namespace forkjoin
