"""Prints a source file of an extreme shape. Usage: generate.py SHAPE SIZE

Every file ends with one ordinary mistake, so a run that gave up on the file cannot pass.
"""

import sys

PRELUDE = """\
#include <fj/annotations.h>
struct Group {
  template <class F> FJ_FORK void run(F) {}
  FJ_JOIN void wait();
};
template <class F> FJ_PARALLEL_FOR void for_each_index(int, F) {}
bool test(int);
void work(int);
"""

MISTAKE = """\
void mistake(int count) {
  long last_total = 0;
  for_each_index(count, [&](int i) { last_total += i; });
}
"""


def in_task(lines):
    return ["void root(long *out, int n) { for_each_index(n, [&](int i) {", *lines, "}); }"]


def long_body(size):
    return in_task(f"out[i * {size} + {k}] += {k};" for k in range(size))


def many_locals(size):
    steps = [f"long v{k + 1} = test({k}) ? v{k} + 1 : v{k} * 3;" for k in range(size)]
    return in_task(["long v0 = i;", *steps, f"out[i] = v{size};"])


def many_branches(size):
    return in_task(["long v = i;", *(f"if (test({k})) v += out[i]; else if (v == {k}) return;" for k in range(size)), "out[i] = v;"])


def many_cases(size):
    return in_task(["switch (out[i]) {", *(f"case {k}: out[i] = {k + 1}; break;" for k in range(size)), "}"])


def many_jumps(size):
    return in_task(f"l{k}: if (test({k})) goto l{k * 7919 % size};" for k in range(size))


def doubling_value(size):
    """The value is small as a graph and exponential as a tree."""
    return in_task(["long v = i;", *["v = (v * v) ^ (v >> 3);"] * size, "if (v > 0) out[v] = v;"])


def many_forks(size):
    forks = [f"group.run([=] {{ out[{k}] = {k}; }});" for k in range(size)]
    return ["void root(long *out) { Group group;", *forks, "work(0); group.wait(); }"]


def many_regions(size):
    region = "#pragma omp parallel for\nfor (int i = 0; i < n; ++i) out[i] += {};"
    return ["void root(long *out, int n) {", *map(region.format, range(size)), "}"]


def call_chain(size):
    chain = [f"void f{k + 1}(long *p) {{ f{k}(p); }}" for k in range(size)]
    return ["void f0(long *p) { ++*p; }", *chain, *in_task([f"f{size}(out + i);"])]


def call_tree(size):
    """There are 2 ** size paths to the leaf."""
    tree = [f"void f{k + 1}(long *p, long v) {{ f{k}(p, 2 * v); f{k}(p, 2 * v + 1); }}" for k in range(size)]
    return ["void f0(long *p, long v) { *p += v; }", *tree, *in_task([f"f{size}(out + i, i);"])]


def fork_chain(size):
    chain = [f"void f{k + 1}() {{ Group g; g.run([] {{ f{k}(); }}); f{k}(); g.wait(); }}" for k in range(size)]
    return ["void f0() { work(0); }", *chain]


def mutual_recursion(size):
    body = "void f{0}(int n) {{ if (test(n)) return; Group g; g.run([=] {{ f{1}(n / 2); }}); f{2}(n / 3); g.wait(); }}"
    return [f"void f{k}(int);" for k in range(size)] + [body.format(k, (k + 1) % size, (k * 5 + 2) % size) for k in range(size)]


def looping_helper(size):
    """Each call runs its loop again, for a local of its own."""
    helper = "void skip(const char *&at) { while (*at) if (test(*at)) ++at; }"
    return [helper, *in_task(f'if (test({k})) {{ const char *at = "{k}"; skip(at); }}' for k in range(size))]


def loop_nest(size):
    loops = [f"for (int j{k} = 0; j{k} < n; ++j{k}) {{ v += j{k};" for k in range(size)]
    return in_task(["long v = 0;", *loops, "out[i] += v;", "}" * size])


def task_nest(size):
    return ["void root() {", *["{ Group g; g.run([] {"] * size, "work(0);", *["}); work(1); g.wait(); }"] * size, "}"]


def macros(size):
    """One line expands to 2 ** size forks, joins and regions."""
    first = '#define M0 { Group g; g.run([] { work(0); }); work(1); g.wait(); } _Pragma("omp parallel") work(2);'
    return [first, *(f"#define M{k + 1} M{k} M{k}" for k in range(size)), f"void root() {{ M{size} }}"]


def instantiations(size):
    step = "template <int N> void f(long *p) { if constexpr (N > 0) f<N - 1>(p); else ++*p; }"
    return [step, *in_task([f"f<{size}>(out + i);"])]


if __name__ == "__main__":
    shape, size = sys.argv[1:]
    print(PRELUDE, *globals()[shape.replace("-", "_")](int(size)), MISTAKE, sep="\n")
