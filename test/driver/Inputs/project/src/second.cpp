#include "stages.h"

void tally(int item) { record(item); }
void retry(int item) { back_off(item); }
void shade(int *row) { fill(row); }
long second_sum(const int *values) { return sum(values, 2000); }
