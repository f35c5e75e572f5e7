#include "model/Model.h"

namespace forkjoin {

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
      Types.try_emplace(Name, Row.Is);
  for (const FunctionRow &Row : Owner.Functions)
    for (const std::string &Name : Row.Names) {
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
  return Types.lookup(QualifiedName);
}

} // namespace forkjoin
