#pragma once

// The whole library.
#include "poolscope/runtime/real_runtime.hpp"
#include "poolscope/runtime/virtual_runtime.hpp"
#include "poolscope/scheduler/context.hpp"
#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/fork_join_pool.hpp"
#include "poolscope/scheduler/forked.hpp"
#include "poolscope/scheduler/join.hpp"
#include "poolscope/scheduler/latch.hpp"
#include "poolscope/scheduler/managed_block.hpp"
#include "poolscope/scheduler/scheduled_pool.hpp"
#include "poolscope/scheduler/stream/parallel_stream.hpp"
#include "poolscope/scheduler/this_thread.hpp"
#include "poolscope/scheduler/thread_group.hpp"
#include "poolscope/scheduler/thread_pool.hpp"
