// RUN: %check forkjoin-shared-accumulator %s

long Locals, Members, Allocated;

struct Local { ~Local() { ++Locals; } };
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'Locals'
struct Member { ~Member() { ++Members; } };
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'Members'
struct OnHeap { ~OnHeap() { ++Allocated; } };
// CHECK: :[[@LINE-1]]:{{.*}} warning: 'Allocated'
struct Holder { Member Parts[2][3]; };
struct Harmless { long Own = 0; ~Harmless() { ++Own; } };

void arrays(int Size) {
#pragma omp parallel for
  for (int I = 0; I < Size; ++I) {
    Local Some[4];
    Holder Whole;
    delete[] new OnHeap[3];
    Harmless Quiet[4];
  }
}
