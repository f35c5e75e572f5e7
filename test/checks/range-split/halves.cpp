// RUN: %check forkjoin-range-split %s

#include <fj/annotations.h>

template <class... F> FJ_INVOKE_ALL void invoke(F...) {}
template <class F> FJ_PARALLEL_FOR void for_ranges(long, long, F body) {
  body(0L, 0L);
}
long partition(long *p, long lo, long hi);
void process(long lo, long hi), compare(long, long);

void half_open_gap(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { half_open_gap(p, lo, mid); },
         [=] { half_open_gap(p, mid + 1, hi); });
}
// CHECK: :[[@LINE-2]]:16: warning: for 4096 elements, index 2048 is in no piece; the pieces must cover the range exactly once
// CHECK: :[[@LINE-4]]:16: note: another piece is given here
// CHECK: :[[@LINE-10]]:5: note: this says which elements a range stands for
// CHECK: :[[@LINE-6]]:3: note: the task is started here

void half_open(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { half_open(p, lo, mid); }, [=] { half_open(p, mid, hi); });
}

void closed_overlap(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i <= hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { closed_overlap(p, lo, mid); },
         [=] { closed_overlap(p, mid, hi); });
}
// CHECK: :[[@LINE-2]]:16: warning: for 4097 elements, index 2048 is in two pieces

void closed(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i <= hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { closed(p, lo, mid); }, [=] { closed(p, mid + 1, hi); });
}

void left_ends_early(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { left_ends_early(p, lo, mid - 1); },
         [=] { left_ends_early(p, mid, hi); });
}
// CHECK: :[[@LINE-2]]:16: warning: for 4096 elements, index 2047 is in no piece

void parent_takes_middle(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  ++p[mid];
  invoke([=] { parent_takes_middle(p, lo, mid); },
         [=] { parent_takes_middle(p, mid + 1, hi); });
}

void pivot(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long at = partition(p, lo, hi);
  invoke([=] { pivot(p, lo, at); }, [=] { pivot(p, at + 1, hi); });
}

void bump(long *p, long first, long end) {
  for (long i = first; i < end; ++i)
    ++p[i];
}

void leaf_in_helper(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    bump(p, lo, hi);
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { leaf_in_helper(p, lo, mid + 1); },
         [=] { leaf_in_helper(p, mid, hi); });
}
// CHECK: :[[@LINE-2]]:16: warning: for 4096 elements, index 2048 is in two pieces

void closed_by_the_call(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    bump(p, lo, hi + 1);
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { closed_by_the_call(p, lo, mid); },
         [=] { closed_by_the_call(p, mid + 1, hi); });
}

// Nothing says whether the range is closed.
void unseen_leaf(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    process(lo, hi);
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { unseen_leaf(p, lo, mid); },
         [=] { unseen_leaf(p, mid + 1, hi); });
}

void odd_count(long *p, long n) {
  if (n < 4096) {
    for (long i = 0; i < n; ++i)
      ++p[i];
    return;
  }
  invoke([=] { odd_count(p, n / 2); }, [=] { odd_count(p + n / 2, n / 2); });
}
// CHECK: :[[@LINE-2]]:46: warning: for 4097 elements, index 4096 is in no piece

void remainder_kept(long *p, long n) {
  if (n < 4096) {
    for (long i = 0; i < n; ++i)
      ++p[i];
    return;
  }
  invoke([=] { remainder_kept(p, n / 2); },
         [=] { remainder_kept(p + n / 2, n - n / 2); });
}

void rounded_up(long *p, long n) {
  if (n < 4096) {
    for (long i = 0; i < n; ++i)
      ++p[i];
    return;
  }
  invoke([=] { rounded_up(p, n / 2); },
         [=] { rounded_up(p + n / 2, (n + 1) / 2); });
}

void never_shrinks(long *p, long lo, long hi) {
  if (hi - lo < 1) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { never_shrinks(p, lo, mid); },
         [=] { never_shrinks(p, mid, hi); });
}
// CHECK: :[[@LINE-2]]:16: warning: for the smallest range that is split, this piece is the whole range again

void shrinks(long *p, long lo, long hi) {
  if (hi - lo < 2) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { shrinks(p, lo, mid); }, [=] { shrinks(p, mid, hi); });
}

void thirds(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long k = (hi - lo) / 3;
  invoke([=] { thirds(p, lo, lo + k); }, [=] { thirds(p, lo + k, lo + 2 * k); },
         [=] { thirds(p, lo + 2 * k, lo + 3 * k); });
}
// CHECK: :[[@LINE-2]]:16: warning: for 4096 elements, index 4095 is in no piece

void thirds_to_end(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo; i < hi; ++i)
      ++p[i];
    return;
  }
  long k = (hi - lo) / 3;
  invoke([=] { thirds_to_end(p, lo, lo + k); },
         [=] { thirds_to_end(p, lo + k, lo + 2 * k); },
         [=] { thirds_to_end(p, lo + 2 * k, hi); });
}

// The leaf walks pairs of neighbours, so the halves share an element.
void neighbours(long *p, long lo, long hi) {
  if (hi - lo < 4096) {
    for (long i = lo + 1; i < hi; ++i)
      compare(p[i - 1], p[i]);
    return;
  }
  long mid = lo + (hi - lo) / 2;
  invoke([=] { neighbours(p, lo, mid + 1); }, [=] { neighbours(p, mid, hi); });
}

void past_the_subrange(long *p, long n) {
  for_ranges(0, n, [=](long begin, long end) {
    for (long i = begin; i <= end; ++i)
      p[i] = 0;
  });
}
// CHECK: :[[@LINE-4]]:5: warning: this loop runs past the end of its subrange, into the first element of the next; stop before the end
// CHECK: :[[@LINE-6]]:3: note: iterations run concurrently here

void up_to_the_last(long *p, long n) {
  for_ranges(0, n, [=](long begin, long end) {
    for (long i = begin; i <= end - 1; ++i)
      p[i] = 0;
  });
}

void shifted_by_one(long *p, long n) {
  for_ranges(0, n, [=](long begin, long end) {
    for (long i = begin + 1; i <= end; ++i)
      p[i - 1] = 0;
  });
}

void backwards(long *p, long n) {
  for_ranges(0, n, [=](long begin, long end) {
    for (long i = end; i-- > begin;)
      p[i] = 0;
  });
}

void shared_cursor(long *p, long n, long *cursor) {
  for_ranges(0, n, [=](long, long) {
    for (long i; (i = __atomic_fetch_add(cursor, 1, __ATOMIC_RELAXED)) < n;)
      p[i] = 0;
  });
}
