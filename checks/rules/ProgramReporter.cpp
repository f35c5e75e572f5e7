#include "rules/ProgramReporter.h"

namespace forkjoin {

ProgramReporter::ProgramReporter(
    const Program &Linked,
    llvm::function_ref<const Settings &(uint32_t)> SettingsOf,
    llvm::ArrayRef<const Candidate *> FromTraces)
    : Linked(Linked), SettingsOf(SettingsOf) {
  const auto Add = [&](Place Where) {
    RacingLines.emplace(Linked.locate(Where).Path, Linked.locate(Where).Line);
  };
  for (const Candidate *Race : FromTraces)
    if (Race->Cause) {
      Add(Race->Where);
      for (const Note &Step : Race->Notes)
        Add(Step.Where);
    }
}

void ProgramReporter::run(const Check &Which, const Discipline &Locks) {
  Current = &Which;
  Which.RunOnProgram(Locks, *this);
}

const EnabledCheck *ProgramReporter::enabledAt(Place Where) const {
  for (const EnabledCheck &Enabled : SettingsOf(Where.Unit).Checks)
    if (Enabled.Which == Current)
      return &Enabled;
  return nullptr;
}

bool ProgramReporter::isInRace(Place Where) const {
  return RacingLines.contains(
      {Linked.locate(Where).Path, Linked.locate(Where).Line});
}

Draft ProgramReporter::report(Place Where, FunctionId In,
                              const llvm::Twine &Message) {
  Candidate &Added = Found.emplace_back();
  Added.From = Current;
  Added.Severity = Current->Severity;
  Added.Where = Where;
  Added.Message = Message.str();
  Added.Function = Linked.nameOf(In);
  return {Linked, Added};
}

} // namespace forkjoin
