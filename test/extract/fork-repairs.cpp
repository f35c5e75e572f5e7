// RUN: %dump-facts %s -- %fj > %t
// RUN: FileCheck %s --implicit-check-not='{{^}}repair' < %t

#include <fj/annotations.h>

struct merging {
  template <class Body> FJ_FORK void run(Body body) { body(); }
  template <class Body> FJ_RUN_AND_JOIN void run_and_wait(Body body) { body(); }
  FJ_JOIN void wait();
};

struct plain {
  template <class Body> FJ_FORK void run(Body body) { body(); }
  FJ_JOIN void wait();
};

void may_throw();

void merges(merging &group) {
  group.run(may_throw);
  group.wait();
  // CHECK: {{^}}repair @[[@LINE-2]]:3
  // CHECK-NEXT: edit @[[@LINE-3]]:9 @[[@LINE-3]]:12 'run_and_wait'
  // CHECK-NEXT: edit @[[@LINE-4]]:24 @[[@LINE-3]]:16{{$}}
}

void calls_directly(plain &group, int &result) {
  group.run([&] { result = 1; });
  group.wait();
  // CHECK: {{^}}repair @[[@LINE-2]]:3
  // CHECK-NEXT: edit @[[@LINE-3]]:3 @[[@LINE-3]]:13{{$}}
  // CHECK-NEXT: edit @[[@LINE-4]]:32 @[[@LINE-4]]:33 '()'
}

#define RUN(group, body) group.run(body)

void left_alone(merging &one, merging &other, plain &group) {
  one.run(may_throw);
  other.wait();
  RUN(one, may_throw);
  one.wait();
  group.run([] { may_throw(); });
  group.wait();
}
