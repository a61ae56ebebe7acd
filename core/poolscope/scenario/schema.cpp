#include "poolscope/scenario/schema.hpp"

#include <algorithm>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/reader/node.hpp"
#include "poolscope/scenario/schema/key_builder.hpp"

// The tables that have kinds are in schema/.
namespace poolscope::schema {
namespace {

using enum Type;

constexpr double largest_integer = 0x1p63;

template <class Entry>
const Entry* find_named(const std::vector<Entry>& entries, std::string_view word) {
  auto found = std::ranges::find(entries, word, &Entry::name);
  if (found == entries.end()) {
    found = std::ranges::find(entries, plain_spelling(word),
                              [](const Entry& entry) { return plain_spelling(entry.name); });
  }
  return found == entries.end() ? nullptr : &*found;
}

Key overhead(std::string_view word, std::string_view label, std::string_view help,
             std::string_view example) {
  return key(duration, word, label, help).example(example);
}

}  // namespace

const Key* Table::find(std::string_view key) const { return find_named(keys, key); }

const Table* find(const Tables& tables, std::string_view name) { return find_named(tables, name); }

const Table* kind_of(const Tables& kinds, const Node& table) {
  if (table.type != Node::Type::table) return nullptr;
  if (&kinds == &pool_kinds()) {
    const Node* const kind = table.find("kind");
    return kind == nullptr ? nullptr : find(kinds, kind->text);
  }
  // The last one wins, since every arrival pattern may also have the first one's `count`.
  const auto found = std::find_if(kinds.rbegin(), kinds.rend(),
                                  [&](const Table& kind) { return table.find(kind.name); });
  return found == kinds.rend() ? nullptr : &*found;
}

const Table& scenario() {
  static const Table all{
      "scenario",
      "Scenario",
      "A machine, its pools, and the work that they get.",
      {key(name, "name", "Name", "The title of the report.").example(R"("Checkout service")"),
       key(integer, "format", "Format", "The version of the scenario language.")
           .range(1, 1)
           .fallback("1"),
       key(integer, "seed", "Seed", "Fixes every random choice.")
           .range(0, largest_integer)
           .fallback("1"),
       key(duration, "warmup", "Warm-up", "Arrivals before this are left out of the job figures.")
           .fallback(R"("0s")")
           .example(R"("2s")"),
       key(number, "load", "Load", "Multiplies every arrival rate.")
           .range(1e-6, 1e6)
           .fallback("1.0"),
       key(table, "machine", "Machine", "Its cores, and what scheduling costs.")
           .of(machine())
           .fallback("{}")
           .example("{ cores = 4 }"),
       key(pools, "pool", "Pools", "Where tasks run.")
           .list()
           .example(R"({ name = "web", kind = "fixed", threads = 4 })"),
       key(table, "resource", "Resources", "Connection pools and locks.")
           .of(schema::resource())
           .list()
           .example(R"({ name = "db", permits = 10 })"),
       key(table, "job", "Jobs", "The kinds of request.")
           .of(schema::job())
           .list()
           .required(R"({ name = "request", arrive = { count = 6 }, steps = [{ io = "40ms" }] })"),
       key(table, "action", "Actions", "What happens to the run on its way.")
           .of(action())
           .list()
           .example(R"({ at = "1s", set = { load = 2 } })")}};
  return all;
}

const Table& machine() {
  static const Table all{
      "machine",
      "Machine",
      "What the virtual clock simulates. On real threads the cores only size the defaults.",
      {key(integer, "cores", "Cores", "How many threads can compute at once.")
           .range(1, limits::cores)
           .fallback("8"),
       key(choice, "overheads", "Overheads", "A measured set of the six costs of scheduling.")
           .words({"jvm", "native", "none"})
           .fallback(R"("jvm")"),
       key(duration, "time_slice", "Time slice", "How long a thread keeps a core that is wanted.")
           .positive()
           .fallback(R"("3ms")"),
       key(integer, "max_threads", "Thread limit", "Starting a thread beyond this many fails.")
           .range(1, limits::threads)
           .fallback("4096"),
       overhead("fork", "Fork", "CPU time to push a task and later pop it.", R"("20ns")"),
       overhead("steal", "Steal", "CPU time to search the other deques once.", R"("200ns")"),
       overhead("wake_up", "Wake-up", "From waking a thread to its running.", R"("25us")"),
       overhead("context_switch", "Context switch", "CPU time whenever a thread gets a core.",
                R"("1.5us")"),
       overhead("thread_start", "Thread start", "From starting a thread to its running.",
                R"("70us")"),
       overhead("queue_lock", "Queue lock", "One thread's turn at a shared queue.", R"("60ns")")}};
  return all;
}

const Table& resource() {
  static const Table all{
      "resource",
      "Resource",
      "A fair semaphore: a connection pool, or with one permit a lock.",
      {key(name, "name", "Name", "What a hold step calls it.").required(R"("db")"),
       key(integer, "permits", "Permits", "How many tasks can hold it at once.")
           .range(0, limits::tasks)
           .fallback("1")
           .example("10")}};
  return all;
}

const Table& job() {
  static const Table all{
      "job",
      "Job",
      "A kind of request: when it arrives, and what it does.",
      {key(name, "name", "Name", "What reports, calls and actions call it.")
           .required(R"("request")"),
       key(Type::pool, "pool", "Pool", "Where it runs; by default the first pool.")
           .example(R"("web")"),
       key(arrivals, "arrive", "Arrivals", "Without any, it runs when it is called or submitted.")
           .list()
           .example(R"({ poisson = "200/s", for = "10s" })"),
       key(steps, "steps", "Steps", "What each request does, in order.")
           .required(R"([{ cpu = "2ms" }, { io = "40ms" }])"),
       key(integer, "priority", "Priority", "In a queue ordered by priority, the lowest is first.")
           .range(-1e9, 1e9)
           .fallback("0"),
       key(choice, "via", "Handed over by", "A failure under execute ends its worker's thread.")
           .words({"submit", "execute"})
           .fallback(R"("submit")"),
       key(flag, "interruptible", "Interruptible", "Whether an interrupt ends its waits.")
           .fallback("true")
           .example("false"),
       key(duration, "timeout", "Time-out", "Its submitter gives up this long after it was due.")
           .positive()
           .example(R"("500ms")"),
       option("cancel", "Cancel on time-out", "Otherwise a task that is given up on runs on."),
       key(table, "retry", "Retry", "Try again after a time-out, an abort or a failure.")
           .of(retry())
           .example(R"({ times = 3, backoff = "100ms" })")}};
  return all;
}

const Table& retry() {
  static const Table all{
      "retry",
      "Retry",
      "How a request tries again.",
      {key(integer, "times", "Times", "How many attempts may follow the first.")
           .range(0, limits::tasks)
           .required("3"),
       key(duration, "backoff", "Back-off", "The pause before the first retry.")
           .fallback(R"("0s")")
           .example(R"("100ms")"),
       key(number, "factor", "Factor", "Each pause is so many times the one before.")
           .range(0, 1e6)
           .fallback("1")
           .example("2"),
       key(number, "jitter", "Jitter", "A pause varies at random by up to this share, either way.")
           .range(0, 1)
           .fallback("0")
           .example("0.5")}};
  return all;
}

const Table& action() {
  static const Table all{
      "action",
      "Action",
      "Something that is done to the run at a given time.",
      {key(duration, "at", "At", "When it happens.").required(R"("5s")"),
       key(integer, "after_events", "After events", "How many events of that instant come first.")
           .range(0, largest_integer)
           .fallback("0"),
       key(assignments, "set", "Set", "Paths and their new values.").example("{ load = 2 }"),
       key(Type::job, "submit", "Submit", "Sends a request.").list().example(R"("request")"),
       key(integer, "count", "Count", "How many requests it submits.")
           .range(1, limits::tasks)
           .fallback("1"),
       key(Type::job, "cancel", "Cancel", "Cancels every unfinished request of the job.")
           .list()
           .example(R"("request")"),
       key(Type::pool, "shutdown", "Shut down", "Refuses new tasks and finishes the others.")
           .list()
           .example(R"("web")"),
       key(Type::pool, "shutdown_now", "Shut down now",
           "Also drops the queued tasks and interrupts the running ones.")
           .list()
           .example(R"("web")")}};
  return all;
}

}  // namespace poolscope::schema
