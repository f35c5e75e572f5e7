#include <taskflow/taskflow.hpp>
