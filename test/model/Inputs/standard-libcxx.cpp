#include <deque>
#include <execution>
#include <forward_list>
#include <list>
#include <map>
#include <unordered_map>
#include <vector>
