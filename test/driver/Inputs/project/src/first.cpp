#include "stages.h"

void count(int item) { tally(item); }
void fetch(int item) { retry(item); }
void paint(int *row) { shade(row); }
long first_sum(const int *values) { return sum(values, 1000); }
