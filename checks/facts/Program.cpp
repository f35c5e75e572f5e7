#include "facts/Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

namespace forkjoin {

static llvm::StringRef folderOf(const FileFacts &Facts) {
  return llvm::sys::path::parent_path(Facts.Paths.front());
}

static bool areSameTree(const FileFacts &Left, NodeId A, const FileFacts &Right,
                        NodeId B) {
  const Node &First = Left.Nodes[A], &Second = Right.Nodes[B];
  return First.Kind == Second.Kind && First.NumOperands == Second.NumOperands &&
         (First.Kind != Op::Constant || First.Value == Second.Value) &&
         Left.Strings[First.Name] == Right.Strings[Second.Name] &&
         llvm::all_of(
             llvm::zip(Left.operandsOf(First), Right.operandsOf(Second)),
             [&](auto Pair) {
               return areSameTree(Left, std::get<0>(Pair), Right,
                                  std::get<1>(Pair));
             });
}

Program::Program(std::vector<FileFacts> Files)
    : Units(std::move(Files)), Contested(Units.size()) {
  for (uint32_t Unit = 0; Unit < Units.size(); ++Unit) {
    const FileFacts &Facts = Units[Unit];
    for (uint32_t Index = 0; Index < Facts.Functions.size(); ++Index)
      if (Facts.Functions[Index].Body != NoId && Facts.Functions[Index].Key)
        addDefinition({Unit, Index});
    for (const Class &Made : Facts.Classes)
      Bases.try_emplace(Facts.Strings[Made.Key],
                        llvm::map_to_vector<2>(Made.Bases, [&](StringId Base) {
                          return llvm::StringRef(Facts.Strings[Base]);
                        }));
    for (const auto [Index, Variable] : llvm::enumerate(Facts.Globals))
      if (Variable.Key)
        Globals.try_emplace(Facts.Strings[Variable.Key],
                            uint64_t{Unit} << 32 | Index);
  }
  for (const auto &[Key, Bodies] : Definitions)
    for (const FunctionId Id : Bodies)
      if (Bodies.size() > 1 && !function(Id).has(IsHeaderInline) &&
          !function(Id).has(IsWeak))
        Contested[Id.Unit].push_back(Key);
  for (auto &Keys : Contested)
    llvm::sort(Keys);
}

void Program::addDefinition(FunctionId Id) {
  Functions &Known = Definitions[keyOf(Id)];
  if (function(Id).has(IsMain))
    FoldersWithMain.insert(folderOf(Units[Id.Unit]));
  else if (llvm::any_of(Known,
                        [&](FunctionId Old) { return areSameCode(Old, Id); }))
    return;
  Known.push_back(Id);
  for (const StringId Base : function(Id).Overrides)
    Overriders[Units[Id.Unit].Strings[Base]].push_back(Id);
}

/// One source file may be compiled with several sets of flags. The copies of an
/// inline function must agree, whatever each file knows of their callees.
bool Program::areSameCode(FunctionId A, FunctionId B) const {
  return locate(placeOf(A)) == locate(placeOf(B)) &&
         (function(A).has(IsHeaderInline) ||
          areSameTree(Units[A.Unit], function(A).Body, Units[B.Unit],
                      function(B).Body));
}

bool Program::isFirstCopy(FunctionId Id) const {
  const auto Found = Definitions.find(keyOf(Id));
  return Found == Definitions.end() || llvm::is_contained(Found->second, Id);
}

FunctionId Program::originalOf(FunctionId Id) const {
  const auto Found = Definitions.find(keyOf(Id));
  if (Found == Definitions.end() || !function(Id).has(IsHeaderInline))
    return Id;
  for (const FunctionId First : Found->second)
    if (First == Id || (areSameCode(First, Id) &&
                        areSameTree(Units[First.Unit], function(First).Body,
                                    Units[Id.Unit], function(Id).Body)))
      return First;
  return Id;
}

bool Program::areRivals(uint32_t Unit, uint32_t Other) const {
  return Unit != Other &&
         llvm::any_of(Contested[Unit], [&](llvm::StringRef Key) {
           return std::ranges::binary_search(Contested[Other], Key);
         });
}

Functions Program::linkableFrom(uint32_t Unit,
                                llvm::ArrayRef<FunctionId> All) const {
  Functions Found(All);
  if (All.size() < 2)
    return Found;
  llvm::erase_if(Found,
                 [&](FunctionId Id) { return areRivals(Unit, Id.Unit); });
  // Programs that each have a folder do not borrow from one another what they
  // have themselves.
  const llvm::StringRef Own = folderOf(Units[Unit]);
  const auto FolderOf = [&](FunctionId Id) { return folderOf(Units[Id.Unit]); };
  if (llvm::is_contained(llvm::map_range(Found, FolderOf), Own))
    llvm::erase_if(Found, [&](FunctionId Id) {
      return FolderOf(Id) != Own && FoldersWithMain.contains(Own) &&
             FoldersWithMain.contains(FolderOf(Id));
    });
  return Found;
}

SourcePoint Program::locate(Place Where) const {
  if (!Where)
    return {};
  const FileFacts &Facts = Units[Where.Unit];
  const Location &At = Facts.Locations[Where.Id];
  return {Facts.Paths[At.Path], At.Line, At.Column, At.Offset};
}

llvm::SmallVector<const Node *, 4> Program::parametersOf(FunctionId Id) const {
  const Function &Defined = function(Id);
  if (Defined.Body == NoId)
    return {};
  const FileFacts &Facts = Units[Id.Unit];
  return llvm::map_to_vector<4>(
      Facts.operandsOf(Facts.Nodes[Defined.Body])
          .take_front(Defined.NumParameters),
      [&](NodeId Parameter) { return &Facts.Nodes[Parameter]; });
}

Functions Program::definitionsOf(FunctionId Id) const {
  const Function &Callee = function(Id);
  if (Callee.Body != NoId && !Callee.has(IsWeak))
    return {Id};
  const auto Found = Definitions.find(keyOf(Id));
  if (Found == Definitions.end())
    return Callee.Body == NoId ? Functions() : Functions{Id};
  return linkableFrom(Id.Unit, Found->second);
}

Functions Program::overridesOf(FunctionId Id) const {
  Functions Reached = definitionsOf(Id);
  const auto Found = Overriders.find(keyOf(Id));
  if (Found == Overriders.end())
    return Reached;
  // Two programs may each have a class of this name, with unrelated overrides.
  const auto IsContested = [&](FunctionId Method) {
    const auto Bodies = Definitions.find(keyOf(Method));
    return Bodies != Definitions.end() && Bodies->second.size() > 1;
  };
  const bool BaseIsContested = IsContested(Id);
  for (const FunctionId Override : Found->second)
    if (!areRivals(Id.Unit, Override.Unit) &&
        (Override.Unit == Id.Unit || !BaseIsContested) &&
        (!IsContested(Override) ||
         llvm::is_contained(
             linkableFrom(Id.Unit, Definitions.find(keyOf(Override))->second),
             Override)))
      Reached.push_back(Override);
  return Reached;
}

llvm::ArrayRef<llvm::StringRef> Program::basesOf(llvm::StringRef Class) const {
  const auto Found = Bases.find(Class);
  if (Found == Bases.end())
    return {};
  return Found->second;
}

uint64_t Program::numberOfGlobal(uint32_t Unit, uint32_t Index) const {
  const StringId Key = Units[Unit].Globals[Index].Key;
  return Key ? Globals.lookup(Units[Unit].Strings[Key])
             : uint64_t{Unit} << 32 | Index;
}

} // namespace forkjoin
