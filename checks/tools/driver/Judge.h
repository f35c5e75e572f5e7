// Links facts, runs the checks, and keeps what the user has asked to see.

#ifndef FORKJOIN_TOOLS_DRIVER_JUDGE_H
#define FORKJOIN_TOOLS_DRIVER_JUDGE_H

#include "discipline/Guarding.h"
#include "report/Report.h"
#include "tools/driver/Gather.h"

namespace forkjoin::driver {

/// An entry for a unit that has a Failure.
report::Entry failureOf(const Unit &Failed);

/// \p Guardings are those of the version judged before, and become this one's.
/// \p Asked is the line of --why.
llvm::Expected<report::Report>
judge(Snapshot Parsed, const Workspace &Names, Configurations &Configs,
      const Exclusions &Excluded, unsigned Jobs, std::set<Guarding> &Guardings,
      const std::optional<report::Point> &Asked = {});

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_JUDGE_H
