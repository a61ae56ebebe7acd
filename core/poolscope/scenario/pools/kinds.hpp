#pragma once

#include <memory>

#include "poolscope/scenario/pools/pool_spec.hpp"

namespace poolscope {

class Fields;
struct Reading;

std::unique_ptr<PoolSpec> read_sequential_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_thread_per_task_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_fixed_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_cached_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_thread_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_scheduled_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_timer_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_virtual_pool(const Fields& fields, const Reading& reading);
std::unique_ptr<PoolSpec> read_mailbox_pool(const Fields& fields, const Reading& reading);

}  // namespace poolscope
