// Shows what has one cause as one entry.

#ifndef FORKJOIN_REPORT_GROUPING_H
#define FORKJOIN_REPORT_GROUPING_H

#include "report/Report.h"

namespace forkjoin::report {

/// Comes after baselines have had their say, since those act on each finding.
void groupFindings(Report &Result);

/// Makes an entry of the gaps that are not known, one for each place and
/// reason.
void reportNewGaps(Report &Result);

} // namespace forkjoin::report

#endif // FORKJOIN_REPORT_GROUPING_H
