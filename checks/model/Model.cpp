#include "model/Model.h"
#include "llvm/ADT/Twine.h"

namespace forkjoin {

/// "Pool::~Pool" is another way to write "Pool::destructor".
static std::string withoutTilde(llvm::StringRef Name) {
  const size_t Tilde = Name.rfind('~');
  if (Tilde == llvm::StringRef::npos || Name.ends_with("~"))
    return Name.str();
  return (Name.take_front(Tilde) + "destructor").str();
}

void Model::add(Library Added) {
  if (Added.Scheduler.empty())
    Added.Scheduler = Added.Name;
  const Library &Owner = Libraries.emplace_back(std::move(Added));
  for (const std::string &Namespace : Owner.Namespaces)
    Owners.try_emplace(Namespace, &Owner);
  for (const std::string &Console : Owner.Consoles)
    Consoles.insert(Console);
  for (const TypeRow &Row : Owner.Types)
    for (const std::string &Name : Row.Names)
      Types.try_emplace(Name, &Row);
  for (const FunctionRow &Row : Owner.Functions)
    for (const std::string &Written : Row.Names) {
      const std::string Name = withoutTilde(Written);
      if (Row.Classes.empty())
        Rows[Name].push_back({&Owner, &Row});
      for (const std::string &Class : Row.Classes)
        Rows[(Class + "::").append(Name)].push_back({&Owner, &Row});
    }
}

llvm::ArrayRef<ModelRow> Model::rowsFor(llvm::StringRef QualifiedName) const {
  auto Found = Rows.find(QualifiedName);
  if (Found == Rows.end())
    return {};
  return Found->second;
}

const Library *Model::openMP() const {
  for (const Library &Each : Libraries)
    if (Each.Name == "OpenMP")
      return &Each;
  return nullptr;
}

TypeRole Model::roleOfType(llvm::StringRef QualifiedName) const {
  const TypeRow *Row = rowForType(QualifiedName);
  return Row ? Row->Is : TypeRole::None;
}

} // namespace forkjoin
