#include "facts/Program.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

Program::Program(std::vector<FileFacts> Files) : Units(std::move(Files)) {
  for (uint32_t Unit = 0; Unit < Units.size(); ++Unit) {
    const FileFacts &Facts = Units[Unit];
    for (uint32_t Index = 0; Index < Facts.Functions.size(); ++Index) {
      const Function &Defined = Facts.Functions[Index];
      if (Defined.Body == NoId || Defined.Key == 0)
        continue;
      const FunctionId Id{Unit, Index};
      auto [Known, IsNew] =
          Definitions.try_emplace(Facts.Strings[Defined.Key], Id);
      if (!IsNew && Known->second && sameSource(Known->second, Id))
        continue;
      if (!IsNew)
        Known->second = {};
      for (const StringId Base : Defined.Overrides)
        Overriders[Facts.Strings[Base]].push_back(Id);
    }
  }
}

bool Program::sameSource(FunctionId A, FunctionId B) const {
  return locate({A.Unit, function(A).Where}) ==
         locate({B.Unit, function(B).Where});
}

SourcePoint Program::locate(Place Where) const {
  if (!Where)
    return {};
  const FileFacts &Facts = Units[Where.Unit];
  const Location &At = Facts.Locations[Where.Id];
  return {Facts.Paths[At.Path], At.Line, At.Column, At.Offset};
}

FunctionId Program::definitionOf(FunctionId Id) const {
  const Function &Callee = function(Id);
  if (Callee.Body != NoId)
    return Id;
  return Definitions.lookup(Units[Id.Unit].Strings[Callee.Key]);
}

llvm::SmallVector<FunctionId, 4> Program::overridesOf(FunctionId Id) const {
  llvm::SmallVector<FunctionId, 4> Reached;
  if (const FunctionId Own = definitionOf(Id))
    Reached.push_back(Own);
  const llvm::StringRef Key = Units[Id.Unit].Strings[function(Id).Key];
  auto Found = Overriders.find(Key);
  if (Found == Overriders.end())
    return Reached;
  // Two programs may each have a class of this name, with unrelated overrides.
  auto Base = Definitions.find(Key);
  const bool BaseConflicts = Base != Definitions.end() && !Base->second;
  for (const FunctionId Override : Found->second) {
    const bool Conflicts =
        BaseConflicts ||
        !Definitions.lookup(
            Units[Override.Unit].Strings[function(Override).Key]);
    if (!Conflicts || Override.Unit == Id.Unit)
      Reached.push_back(Override);
  }
  return Reached;
}

} // namespace forkjoin
