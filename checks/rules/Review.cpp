#include "rules/Review.h"
#include "rules/Reporter.h"
#include "trace/Tracer.h"
#include <map>

namespace forkjoin {

template <class Map> static auto valuesOf(Map &Sorted) {
  std::vector<typename Map::mapped_type> Values;
  for (auto &Entry : Sorted)
    Values.push_back(std::move(Entry.second));
  return Values;
}

Review review(const Program &Linked,
              llvm::function_ref<const Settings &(uint32_t Unit)> SettingsOf) {
  std::map<std::pair<SourcePoint, const Check *>, Finding> Findings;
  std::map<SourcePoint, TaskSite> Tasks;
  std::map<SourcePoint, Note> Incomplete;
  traceProgram(Linked, [&](FunctionId Root, const Trace &Run) {
    std::deque<Finding> Found;
    Reporter Out(Run, SettingsOf(Root.Unit), Found);
    for (const EnabledCheck &Enabled : Out.Values.Checks)
      Out.run(Enabled);
    for (Finding &Each : Found)
      Findings.try_emplace({Linked.locate(Each.Where), Each.From},
                           std::move(Each));

    for (const Task *Each : Run.Tasks)
      Tasks
          .try_emplace(Linked.locate(Each->Where), Each->Where,
                       Each->Name.str(), Each->Library.str())
          .first->second.Resolved |= Each->Resolved;
    if (const Place Start{Root.Unit, Linked.function(Root).Where};
        !Run.Complete)
      Incomplete.try_emplace(Linked.locate(Start), Start,
                             ("'" + Linked.nameOf(Root) +
                              "' could not be followed to its end, so its "
                              "tasks may not all be checked")
                                 .str());
  });
  return {valuesOf(Findings), valuesOf(Tasks), valuesOf(Incomplete)};
}

} // namespace forkjoin
