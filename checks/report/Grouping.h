// Shows the findings that are one mistake as one.

#ifndef FORKJOIN_REPORT_GROUPING_H
#define FORKJOIN_REPORT_GROUPING_H

#include "report/Report.h"

namespace forkjoin::report {

/// Comes after baselines have had their say, since those act on each finding.
void groupFindings(Report &Result);

} // namespace forkjoin::report

#endif // FORKJOIN_REPORT_GROUPING_H
