// RUN: %check forkjoin-escaping-exception %s

#include <fj/annotations.h>

struct Failure {};
struct Error : Failure {};
bool is_bad(int);
void work(int);

void validate(int i) {
  if (is_bad(i))
    throw Error();
}

void direct(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (is_bad(i))
      throw Error();
  }
}
// CHECK: :[[@LINE-3]]:7: warning: an exception can leave the body of 'omp parallel for', which ends the program; catch it inside, and report the failure after the join
// CHECK: :[[@LINE-7]]:1: note: iterations run concurrently here

void in_a_helper(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    validate(i);
  }
}
// CHECK: :[[@LINE-3]]:5: warning: an exception can leave the body of 'omp parallel for', which ends the program; catch it inside, and report the failure after the join
// CHECK: :[[@LINE-6]]:1: note: iterations run concurrently here
// CHECK: note: it is thrown here

struct Item {
  explicit Item(int i) { validate(i); }
};
void in_a_constructor(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Item item(i);
  }
}
// CHECK: :[[@LINE-3]]:10: warning: an exception can leave the body of 'omp parallel for'

void caught_by_its_base(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    try {
      validate(i);
    } catch (const Failure &) {
      work(i);
    }
  }
}

void handler_of_another_type(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    try {
      validate(i);
    } catch (int) {
      work(i);
    }
  }
}
// CHECK: :[[@LINE-6]]:7: warning: an exception can leave the body of 'omp parallel for'

void handler_of_a_derived_type(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    try {
      if (is_bad(i))
        throw Failure();
    } catch (const Error &) {
      work(i);
    }
  }
}
// CHECK: :[[@LINE-6]]:9: warning: an exception can leave the body of 'omp parallel for'

void pointer_caught_by_its_base(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    try {
      if (is_bad(i))
        throw new Error;
    } catch (Failure *failure) {
      work(i);
    }
  }
}

void thrown_again(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    try {
      work(i);
    } catch (...) {
      throw;
    }
  }
}
// CHECK: :[[@LINE-4]]:7: warning: an exception can leave the body of 'omp parallel for'

void thrown_again_and_caught(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    try {
      try {
        validate(i);
      } catch (...) {
        throw;
      }
    } catch (const Error &) {
      work(i);
    }
  }
}

void thrown_past_a_sibling_handler(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    try {
      work(i);
    } catch (int) {
      throw Error();
    } catch (const Error &) {
      work(i);
    }
  }
}
// CHECK: :[[@LINE-6]]:7: warning: an exception can leave the body of 'omp parallel for'

template <class F> void guarded(F body) try { body(); } catch (...) {
  work(0);
}
void caught_by_a_wrapper(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    guarded([&] { validate(i); });
  }
}

void validate_if(bool wanted, int i) {
  if (wanted)
    validate(i);
}

void guard_on(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    validate_if(true, i);
  }
}
// CHECK: :[[@LINE-3]]:5: warning: an exception can leave the body of 'omp parallel for'

void guard_off(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    validate_if(false, i);
  }
}

void never_called(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    auto fail = [] { throw Error(); };
    work(sizeof fail);
  }
}

void caught_outside(int n) {
  try {
#pragma omp parallel
    validate(n);
  } catch (...) {
    work(n);
  }
}
// CHECK: :[[@LINE-5]]:5: warning: an exception can leave the body of 'omp parallel'

void caught_outside_the_task(int n) {
#pragma omp parallel
  try {
#pragma omp task
    validate(n);
  } catch (...) {
    work(n);
  }
}
// CHECK: :[[@LINE-5]]:5: warning: an exception can leave the body of 'omp task'

void caught_outside_the_shared_loop(int n) {
#pragma omp parallel
  try {
#pragma omp for
    for (int i = 0; i < n; ++i)
      validate(i);
  } catch (...) {
    work(n);
  }
}
// CHECK: :[[@LINE-5]]:7: warning: an exception can leave the body of 'omp for'

int checked(int n) {
  validate(n);
  return n;
}
void thrown_before_the_region(int n) {
#pragma omp parallel num_threads(checked(n))
  work(n);
}

template <class F> FJ_PARALLEL_FOR void for_each_index(int, F) {}
void carried_to_the_join(int n) {
  for_each_index(n, [](int i) { validate(i); });
}
