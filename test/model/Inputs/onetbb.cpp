#define TBB_PREVIEW_BLOCKED_RANGE_ND 1
#define TBB_PREVIEW_CONCURRENT_LRU_CACHE 1
#define TBB_PREVIEW_FLOW_GRAPH_RESOURCE_LIMITING 1
#define TBB_PREVIEW_MEMORY_POOL 1
#define TBB_PREVIEW_TASK_GROUP_EXTENSIONS 1
#include <oneapi/tbb.h>
#include <oneapi/tbb/memory_pool.h>
#include <oneapi/tbb/mutex.h>
#include <oneapi/tbb/rw_mutex.h>

// These nodes get their ports from bases that only an instance shows.
static_assert(sizeof(tbb::flow::join_node<std::tuple<int, int>>) > 0);
static_assert(sizeof(tbb::flow::indexer_node<int, int>) > 0);
