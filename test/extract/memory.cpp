// RUN: %dump-facts %s -- > %t
// RUN: FileCheck %s < %t

struct Driver {
  const char *name;
  void (*open)(), (*close)();
};
void start();
const Driver drivers[] = {{"null"}, {"disk", nullptr, &start}};
// CHECK-LABEL: function 'drivers'
// CHECK-NEXT: Block
// CHECK-NEXT: Init 'close' {{.*}}[Function 'start'

extern "C" void *memcpy(void *, const void *, decltype(sizeof 0));
void widths(char *bytes, int *words) {
  // CHECK-LABEL: function 'widths'
  *(int *)(bytes + 3) = 0;
  // CHECK: Store 4 @[[@LINE-1]]:
  *(unsigned *)words = 0;
  // CHECK: Store @[[@LINE-1]]:
  memcpy(bytes, words, 8);
  // CHECK: Load 8 @[[@LINE-1]]:
  // CHECK: Store 8 'memcpy' @[[@LINE-2]]:
}

struct Part {
  Part();
  ~Part();
};
void arrays(Part *many) {
  // CHECK-LABEL: function 'arrays'
  Part few[3];
  // CHECK: Loop
  // CHECK: Call 'Part::Part'
  // CHECK: Loop
  // CHECK: Call 'Part::~Part'
  delete[] many;
  // CHECK: Loop
  // CHECK: Call 'Part::~Part'
  // CHECK: Free @[[@LINE-3]]:
}

struct __attribute__((capability("mutex"))) Gate {
  void confirm() __attribute__((assert_capability()));
};
void inside(Gate &gate) { gate.confirm(); }
// CHECK-LABEL: function 'inside' NeedsLock
// CHECK: Call 'Gate::confirm'
