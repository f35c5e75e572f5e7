// Says what an access may run beside, and what excused it.

#ifndef FORKJOIN_RULES_EXPLANATION_H
#define FORKJOIN_RULES_EXPLANATION_H

#include "races/Races.h"
#include "rules/Finding.h"

namespace forkjoin {

std::vector<Note> explain(const Trace &Run, llvm::ArrayRef<Verdict> Verdicts,
                          llvm::function_ref<bool(const Event &)> IsAsked);

} // namespace forkjoin

#endif // FORKJOIN_RULES_EXPLANATION_H
