// map[key] inserts nothing where a test has just found the key.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s

#include <map>
#include <string>
#include <unordered_map>

using Weights = std::map<int, double>;

void found(Weights &weights, const int *keys, double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (weights.find(keys[i]) != weights.end())
      out[i] = weights[keys[i]];
    if (weights.count(i))
      out[i] += weights[i];
    if (weights.count(i) > 0 && weights.count(2 * i) == 1)
      out[i] += weights[i] + weights[2 * i];
    if (auto at = weights.find(3); at == weights.end())
      continue;
    if (!weights.contains(i + 1))
      continue;
    out[i] += weights[i + 1] * weights[3];
  }
}

void found_by_name(std::unordered_map<std::string, double> &constants, char **words, const std::string *names, double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (constants.find(words[i]) != constants.end())
      out[i] = constants[words[i]];
    if (constants.count(words[i]) && constants.count(names[i]))
      out[i] = constants[words[i]] + constants[names[i]];
  }
}

void found_by_parts(std::map<std::string, double> &options, std::map<std::pair<int, int>, double> &edges, double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (options.count("scale"))
      out[i] *= options["scale"];
    if (edges.count({i, n}) && edges.count(std::make_pair(0, i)))
      out[i] += edges[{i, n}] + edges[std::make_pair(0, i)];
  }
}

void other_parts(std::map<std::string, double> &options, std::map<std::pair<int, int>, double> &edges, double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (options.count("scale"))
      out[i] *= options["shift"];
    // CHECK: :[[@LINE-1]]:17: warning: 'options' is modified
    if (edges.count({i, n}))
      out[i] += edges[{n, i}];
    // CHECK: :[[@LINE-1]]:17: warning: 'edges' is modified
  }
}

void not_found(Weights &weights, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (weights.find(i) == weights.end())
      weights[i] = 1;
  // CHECK: :[[@LINE-1]]:7: warning: 'weights' is modified
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (weights.count(i) < 2)
      weights[i] = 1;
  // CHECK: :[[@LINE-1]]:7: warning: 'weights' is modified
}

void another_key(Weights &weights, double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (weights.find(i) != weights.end())
      out[i] = weights[i + 1];
  // CHECK: :[[@LINE-1]]:16: warning: 'weights' is modified
}

void another_map(Weights &known, Weights &weights, double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (known.count(i))
      out[i] = weights[i];
  // CHECK: :[[@LINE-1]]:16: warning: 'weights' is modified
}

void element_is_updated(Weights &weights, const int *keys, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (weights.count(keys[i]))
      weights[keys[i]] += 1;
  // CHECK: :[[@LINE-1]]:7: warning: {{.*}}'weights'
}
