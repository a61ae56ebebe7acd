#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/quantities.hpp"
#include "poolscope/scenario/reader/paths.hpp"
#include "poolscope/scenario/reader/reading.hpp"

namespace poolscope {
namespace {

constexpr int newest_format = 1;

double read_load(const Value& load) { return load.number(1e-6, 1e6); }

Machine read_machine(const Value& table) {
  table.expect_keys("the machine",
                    {"cores", "overheads", "time_slice", "max_threads", "fork", "steal", "wake_up",
                     "context_switch", "thread_start", "queue_lock"});
  Machine machine;
  if (const auto cores = table.find("cores")) machine.cores = cores->integer(1, limits::cores);
  if (const auto slice = table.find("time_slice")) machine.time_slice = slice->positive_duration();
  if (const auto most = table.find("max_threads")) {
    machine.max_threads = most->integer(1, limits::threads);
  }
  if (const auto set = table.find("overheads")) {
    machine.overheads = set->choice<Overheads>(
        {{"jvm", Overheads::jvm()}, {"native", Overheads::native()}, {"none", {}}});
  }
  for (const auto& [key, cost] : {std::pair{"fork", &Overheads::fork},
                                  {"steal", &Overheads::steal},
                                  {"wake_up", &Overheads::wake_up},
                                  {"context_switch", &Overheads::context_switch},
                                  {"thread_start", &Overheads::thread_start},
                                  {"queue_lock", &Overheads::queue_lock}}) {
    if (const auto value = table.find(key)) machine.overheads.*cost = value->duration();
  }
  return machine;
}

const Words& job_keys() {
  static const Words keys{"name", "pool", "arrive", "steps"};
  return keys;
}

std::shared_ptr<const JobSpec> read_job(const Value& table, Reading& reading) {
  table.expect_keys("a job", job_keys());
  auto job = std::make_shared<JobSpec>();
  job->name = table.require("name").name();
  if (const auto pool = table.find("pool")) job->pool = reading.pools.position(*pool);
  if (const auto arrive = table.find("arrive")) {
    for (const Value& entry : arrive->items()) job->arrivals.push_back(Arrival::read(entry));
    if (std::ssize(job->arrivals) > limits::threads) {
      arrive->fail(fmt::format("each entry has a thread, and these are over the limit of {}",
                               format_count(limits::threads)));
    }
  }
  job->steps = read_steps(table.require("steps"), reading);
  return job;
}

double expected_tasks(const JobSpec& job, double load) {
  double requests = 0;
  for (const Arrival& arrival : job.arrivals) requests += arrival.expected_count(load);
  return requests > 0 ? requests * (1 + job.steps->tasks()) : 0;
}

void check_tasks(const Value& culprit, double tasks) {
  if (tasks <= limits::tasks) return;
  culprit.fail(fmt::format("this would make about {:.2g} tasks, over the limit of {} in a run",
                           tasks, format_count(limits::tasks)));
}

/// Reads a scenario, then plays its actions' edits on a copy of it, reading again only the section
/// that each one touches. So a `set` is checked exactly as the file itself is.
class ScenarioReader {
 public:
  ScenarioReader(const Node& root, Engine engine) : root_(root), top_(root, "") {
    scenario_.source = {root.place.source};
    scenario_.engine = reading_.engine = engine;
  }

  Scenario read() && {
    read_heading();
    read_names("pool", reading_.pools, limits::pools + 1);
    read_names("job", reading_.jobs, limits::jobs);
    for (const Value& pool : top_.require("pool").items()) {
      current_.pools.push_back(read_pool(pool, reading_));
    }
    for (const Value& job : top_.require("job").items()) {
      current_.jobs.push_back(read_job(job, reading_));
      arriving_tasks_ += expected_tasks(*current_.jobs.back(), current_.load);
      check_tasks(job.require("steps"), arriving_tasks_);
    }
    scenario_.initial = current_;
    read_actions();
    return std::move(scenario_);
  }

 private:
  void read_heading() {
    if (const auto format = top_.find("format")) {
      if (format->integer(1, INT32_MAX) > newest_format) {
        format->fail(fmt::format("this version of Poolscope reads format {}; the file is newer",
                                 newest_format));
      }
    }
    top_.expect_keys("a scenario", {"name", "format", "seed", "warmup", "load", "machine", "pool",
                                    "job", "action"});
    if (const auto name = top_.find("name")) scenario_.name = name->name();
    if (const auto seed = top_.find("seed")) {
      scenario_.seed = seed->integer<std::int64_t>(0, INT64_MAX);
    }
    if (const auto warmup = top_.find("warmup")) scenario_.warmup = warmup->duration();
    if (const auto load = top_.find("load")) current_.load = read_load(*load);
    if (const auto machine = top_.find("machine")) current_.machine = read_machine(*machine);
    reading_.cores = current_.machine.cores;
    if (top_.require("job").items().empty()) {
      throw ScenarioError(scenario_.source, "there is nothing to run; add a [[job]]");
    }
  }

  void read_names(std::string_view key, NameList& names, std::size_t limit) {
    const std::vector<Value> tables = top_.require(key).items();
    if (tables.size() > limit) {
      tables[limits::jobs].fail(
          fmt::format("over the limit of {} {}s", format_count(limits::jobs), key));
    }
    for (const Value& table : tables) {
      if (!table.find("name")) {
        // A misspelt key is the likelier cause, and has the better message.
        if (key == "job") table.expect_keys("a job", job_keys());
        if (key == "pool") read_pool(table, reading_);
      }
      names.add(table.require("name"));
    }
  }

  void read_actions() {
    const auto list = top_.find("action");
    if (!list) return;
    std::vector<std::pair<Action, Value>> actions;
    for (const Value& table : list->items()) {
      table.expect_keys("an action", {"at", "after_events", "set", "submit", "count", "cancel",
                                      "shutdown", "shutdown_now"});
      Action action{.at = Instant(table.require("at").duration())};
      if (const auto events = table.find("after_events")) {
        action.after_events = events->integer<std::int64_t>(0, INT64_MAX);
      }
      actions.emplace_back(std::move(action), table);
    }
    std::ranges::stable_sort(actions, {}, [](const auto& each) {
      return std::tuple(each.first.at, each.first.after_events);
    });

    for (const Node& child : root_.children) {
      if (&child != &list->node()) edited_.children.push_back(child);
    }
    for (auto& [action, table] : actions) {
      if (const auto set = table.find("set")) read_set(*set, action);
      read_verbs(table, action);
      scenario_.actions.push_back(std::move(action));
    }
  }

  void read_verbs(const Value& table, Action& action) {
    const auto positions = [&](std::string_view verb, const NameList& names) {
      std::vector<std::size_t> found;
      if (const auto targets = table.find(verb)) {
        for (const Value& name : targets->items()) found.push_back(names.position(name));
      }
      return found;
    };
    action.submit = positions("submit", reading_.jobs);
    action.cancel = positions("cancel", reading_.jobs);
    action.shutdown = positions("shutdown", reading_.pools);
    action.shutdown_now = positions("shutdown_now", reading_.pools);
    if (const auto count = table.find("count")) {
      if (action.submit.empty()) count->fail("needs submit, to say which job");
      action.submit_count = count->integer(1, static_cast<int>(limits::tasks));
    }
    if (!table.find("set") && action.submit.empty() && action.cancel.empty() &&
        action.shutdown.empty() && action.shutdown_now.empty()) {
      table.fail("does nothing; give it set, submit, cancel, shutdown or shutdown_now");
    }
    for (const std::size_t job : action.submit) {
      submitted_tasks_ += action.submit_count * (1 + current_.jobs[job]->steps->tasks());
      check_tasks(table.require("submit"), arriving_tasks_ + submitted_tasks_);
    }
  }

  void read_set(const Value& set, Action& action) {
    if (!set.is_table()) set.fail(R"(expected a table such as { "pool.web.threads" = 8 })");
    std::set<Section> sections;
    for (const Node& entry : set.node().children) apply_entry(entry, entry.key, sections);

    const Value edited(edited_, "");
    for (const auto& [key, index] : sections) {
      const auto item = [&, &key = key, &index = index] {
        return Value(edited.require(key).node().children[*index], key);
      };
      if (key == "load") {
        action.load = read_load(edited.require(key));
      } else if (key == "machine") {
        action.machine = read_machine(edited.require(key));
      } else if (key == "pool" && index) {
        const auto& [_, pool] = action.pools.emplace_back(*index, read_pool(item(), reading_));
        if (pool->name != current_.pools[*index]->name ||
            pool->kind != current_.pools[*index]->kind) {
          set.fail("a pool's name and kind cannot change during a run");
        }
      } else if (key == "job" && index) {
        const auto& [_, job] = action.jobs.emplace_back(*index, read_job(item(), reading_));
        if (job->name != current_.jobs[*index]->name) {
          set.fail("a job's name cannot change during a run");
        }
        arriving_tasks_ += expected_tasks(*job, current_.load) -
                           expected_tasks(*current_.jobs[*index], current_.load);
      } else {
        set.fail(
            fmt::format("\"{}\" cannot change during a run; a path starts with load, "
                        "machine, pool.NAME or job.NAME",
                        key));
      }
    }
    current_.apply(action);
    if (action.load) {
      arriving_tasks_ = 0;
      for (const auto& job : current_.jobs) arriving_tasks_ += expected_tasks(*job, current_.load);
    }
    check_tasks(set, arriving_tasks_ + submitted_tasks_);
  }

  /// Without quotes, TOML reads `pool.web.threads = 8` as tables within tables.
  void apply_entry(const Node& entry, const std::string& path, std::set<Section>& sections) {
    const bool is_dotted_key = entry.type == Node::Type::table && !entry.children.empty() &&
                               entry.key.find('.') == std::string::npos;
    if (!is_dotted_key) {
      sections.insert(set_path(edited_, path, entry));
      return;
    }
    for (const Node& child : entry.children) apply_entry(child, path + "." + child.key, sections);
  }

  const Node& root_;
  const Value top_;
  Node edited_;
  Reading reading_;
  Scenario scenario_;
  Settings current_;
  double arriving_tasks_ = 0;
  double submitted_tasks_ = 0;
};

}  // namespace

void NameList::add(const Value& name) {
  if (std::ranges::count(names_, name.name()) > 0) {
    name.fail(fmt::format("there is already a {} named \"{}\"", what_, name.name()));
  }
  names_.push_back(name.name());
}

std::size_t NameList::position(const Value& name) const {
  auto found = std::ranges::find(names_, name.name());
  if (found == names_.end()) {
    // Another letter case or separator will do, where it can mean only one thing.
    const std::string plain = plain_spelling(name.name());
    if (std::ranges::count(names_, plain, plain_spelling) != 1) {
      name.fail(fmt::format("there is no {} named \"{}\"{}", what_, name.name(),
                            suggest(name.name(), Words(names_.begin(), names_.end()))));
    }
    found = std::ranges::find(names_, plain, plain_spelling);
  }
  return found - names_.begin();
}

Scenario read_scenario(const Node& root, Engine engine) {
  return ScenarioReader(root, engine).read();
}

}  // namespace poolscope
