"""Prints a class with many overrides, each of which calls any other. Usage: overrides.py COUNT"""

import sys

count = int(sys.argv[1])
print("struct Index { virtual int find(int) = 0; Index *inner; }; int calls;")
for number in range(count):
    update = "++calls;" if number == count - 1 else ""
    print(f"struct Index{number} : Index {{ int find(int key) override; }};")
    print(f"int Index{number}::find(int key) {{ {update} return inner->find(key + {number}); }}")
print("void all(Index &any, int *out, int n) {\n#pragma omp parallel for")
print("for (int i = 0; i < n; ++i) out[i] = any.find(i); }")
