#include "tools/driver/Modules.h"
#include "facts/Serialize.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace forkjoin::driver {

Modules::Use Modules::scan(StringRef Text) {
  namespace scanned = clang::dependency_directives_scan;
  SmallVector<scanned::Token> Tokens;
  SmallVector<scanned::Directive> Directives;
  Use Found;
  if (!(Text.contains("import") || Text.contains("module")) ||
      clang::scanSourceForDependencyDirectives(Text, Tokens, Directives))
    return Found;
  std::string Own;
  for (const scanned::Directive &Next : Directives) {
    const bool IsImport = is_contained(
        {scanned::cxx_import_decl, scanned::cxx_export_import_decl}, Next.Kind);
    const bool IsExport = is_contained(
        {scanned::cxx_export_module_decl, scanned::cxx_export_import_decl},
        Next.Kind);
    if (!IsImport && !IsExport && Next.Kind != scanned::cxx_module_decl)
      continue;
    std::string Name;
    for (const scanned::Token &Part : Next.Tokens.drop_front(1 + IsExport))
      Name += Text.substr(Part.Offset, Part.Length);
    Name = Name.substr(0, Name.find_first_of(";["));
    if (Name.empty() || Name == ":private")
      continue;
    if (!IsImport)
      Own = Name.substr(0, Name.find(':'));
    // "module NAME;" implements a module, and so imports it.
    if (IsImport || (!IsExport && Name == Own))
      Found.Imports.push_back(Name.front() == ':' ? Own + Name : Name);
    else
      Found.Provides = Name;
  }
  return Found;
}

Modules::Modules(ArrayRef<Command> All, vfs::FileSystem &Tree) {
  for (const Command &Next : All) {
    if (StringRef(Next.Path).ends_with(".c"))
      continue;
    const auto Text = Tree.getBufferForFile(Next.File);
    Use Found = Text ? scan((*Text)->getBuffer()) : Use();
    if (!Found.Provides.empty())
      Providers[Found.Provides].push_back(&Next);
    if (!Found.Provides.empty() || !Found.Imports.empty())
      Uses[Next.Path] = std::move(Found);
  }
}

std::vector<const Command *> Modules::providersFor(const Command &What) const {
  SetVector<const Command *> Found;
  auto AddImports = [&](const Command &User) {
    for (const std::string &Name : Uses.lookup(User.Path).Imports)
      // Two programs of one project may each have a module of this name.
      if (const auto Named = Providers.find(Name); Named != Providers.end())
        Found.insert(*max_element(Named->second,
                                  [&](const Command *A, const Command *B) {
                                    return sharedFolders(A->Path, User.Path) <
                                           sharedFolders(B->Path, User.Path);
                                  }));
  };
  AddImports(What);
  for (size_t Index = 0; Index < Found.size(); ++Index)
    AddImports(*Found[Index]);
  return {Found.begin(), Found.end()};
}

Error Modules::compileWave(ArrayRef<const Command *> Wave, Limits Within,
                           function_ref<Compilation(const Command &)> How) {
  Expected<std::vector<ScratchFile>> Outputs = ScratchFile::create(Wave.size());
  if (!Outputs)
    return Outputs.takeError();
  auto Work = [&](size_t Index) -> std::string {
    Compilation One = How(*Wave[Index]);
    auto Tree = makeIntrusiveRefCnt<RecordingTree>(One.Tree);
    One.Tree = Tree;
    (*Outputs)[Index].captureOutput();
    return compileModule(One) ? save(Tree->observations(One.Names)) : "";
  };
  auto Done = [&](size_t Index, const Outcome &Ended) {
    Output &Made = Compiled[Wave[Index]];
    auto Inputs = load<std::vector<Observation>>(Ended.Result);
    auto Bytes = expectedToOptional((*Outputs)[Index].read());
    if (Inputs && Bytes)
      Made = {std::move(*Bytes), std::move(*Inputs)};
  };
  return runEach("Compiling modules", Wave.size(), Within, Work, Done);
}

Error Modules::compile(ArrayRef<const Command *> Users, Limits Within,
                       function_ref<Compilation(const Command &)> How) {
  // Each takes a file descriptor.
  constexpr size_t MostInWave = 128;
  SetVector<const Command *> Needed;
  for (const Command *User : Users)
    for (const Command *Provider : providersFor(*User))
      Needed.insert(Provider);
  auto IsDone = [&](const Command *Provider) {
    return Compiled.contains(Provider);
  };
  while (true) {
    std::vector<const Command *> Wave;
    for (const Command *Next : Needed)
      if (Wave.size() < MostInWave && !IsDone(Next) &&
          all_of(providersFor(*Next), IsDone))
        Wave.push_back(Next);
    // Modules that import each other are never ready.
    if (Wave.empty())
      return Error::success();
    if (Error Failure = compileWave(Wave, Within, How))
      return Failure;
  }
}

std::vector<CompiledModule> Modules::compiledFor(const Command &What) const {
  std::vector<CompiledModule> All;
  for (const Command *Provider : providersFor(What))
    if (const auto Made = Compiled.find(Provider);
        Made != Compiled.end() && Made->second.Bytes)
      All.push_back(
          {Uses.lookup(Provider->Path).Provides, *Made->second.Bytes});
  return All;
}

std::vector<Observation> Modules::inputsFor(const Command &What) const {
  std::vector<Observation> All;
  for (const Command *Provider : providersFor(What))
    if (const auto Made = Compiled.find(Provider); Made != Compiled.end())
      append_range(All, Made->second.Inputs);
  return All;
}

} // namespace forkjoin::driver
