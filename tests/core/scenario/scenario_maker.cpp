#include "core/scenario/scenario_maker.hpp"

#include <array>
#include <utility>
#include <vector>

#include "poolscope/runtime/random.hpp"

namespace poolscope::testing {
namespace {

using Patterns = std::vector<std::string_view>;

/// Writes text from patterns, in which `$` and a letter stand for a further random choice. They are
/// expanded from left to right, so a seed means the same under every compiler.
class ScenarioMaker {
 public:
  ScenarioMaker(std::uint64_t seed, Engine engine, bool fork_join_only)
      : random_(seed), engine_(engine), is_tame_(fork_join_only) {}

  std::string make() {
    std::string text = expand("[machine]\ncores = $n\noverheads = '$o'\ntime_slice = '100us'\n");
    if (!is_tame_) text += pick({"", "", "", "max_threads = $n\n"});
    text += expand("[[resource]]\nname = 'r'\npermits = $n\n");
    for (std::size_t pool = 0; pool < kinds_.size(); ++pool) text += make_pool(pool);
    for (const char* name : {"x", "y", "z"}) text += make_job(name);
    for (std::size_t left = random_.below(5); left > 0; --left) {
      text += "[[action]]\nat = '" + std::to_string(random_.below(1500)) + "us'\n";
      text += make_action() + "\n";
    }
    return text;
  }

 private:
  std::string pick(const Patterns& patterns) {
    return expand(patterns[random_.below(patterns.size())]);
  }

  std::string expand(std::string_view pattern) {
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      text += pattern[at] == '$' ? choose(pattern[++at]) : std::string(1, pattern[at]);
    }
    return text;
  }

  std::string choose(char letter) {
    switch (letter) {
      case 'n':
        return std::to_string(1 + random_.below(5));
      case 'i':
        return std::to_string(random_.below(7));
      case 'o':
        return pick({"jvm", "native", "none"});
      case 'b':
        return pick({"false", "false", "true"});
      case 'p':
        return pick({"a", "a", "b", "common"});
      case 't':
        return pick({"'0s'", "'20us'", "'150us'", "{ exp = '40us' }"});
      case 'm':
        return pick(
            {"", "", ", managed = true", ", pinned = true", may_pause_ ? ", async = true" : ""});
      case 'c':
        return pick(job_ == "x" ? Patterns{"'y'", "['z', 'y']"} : Patterns{"'z'"});
      case 'k': {
        const bool outer = std::exchange(may_pause_, false);
        std::string step = make_step();
        may_pause_ = outer;
        return step;
      }
      default:
        return make_step();
    }
  }

  [[nodiscard]] Patterns settings_of(const std::string& kind) const {
    if (kind == "fork-join") {
      return {"threads = $n",
              "order = 'fifo'",
              "victim = 'round-robin'",
              "fork = 'child-first'",
              "steal = 'half'",
              "steal = 'off'",
              engine_ == Engine::sim ? "steal = 'newest'" : "steal = 'oldest'"};
    }
    if (kind == "fixed") return {"threads = $n", "prestart = true", "order = 'priority'"};
    if (kind == "thread-pool" || kind == "cached") {
      return {"max = $n",
              "queue = $i",
              "keep_alive = '50us'",
              "on_full = 'caller-runs'",
              "on_full = 'discard'",
              "on_full = 'discard-oldest'",
              "order = 'lifo'"};
    }
    return kind == "scheduled" || kind == "virtual" ? Patterns{"threads = $n"} : Patterns{};
  }

  std::string make_pool(std::size_t pool) {
    kinds_[pool] = is_tame_ ? "fork-join"
                            : pick({"sequential", "thread-per-task", "fixed", "cached", "cached",
                                    "thread-pool", "thread-pool", "scheduled", "timer", "fork-join",
                                    "fork-join", "virtual", "virtual", "mailbox"});
    std::string text = std::string("[[pool]]\nname = '") + (pool == 0 ? 'a' : 'b') + "'\n";
    text += "kind = '" + kinds_[pool] + "'\n";
    if (kinds_[pool] == "mailbox") text += pool == 0 ? "on = 'b'\n" : "on = 'common'\n";
    for (const std::string_view setting : settings_of(kinds_[pool])) {
      const std::string key = "\n" + std::string(setting.substr(0, setting.find('=')));
      if (random_.below(2) == 0 && text.find(key) == std::string::npos) {
        text += expand(setting) + "\n";
      }
    }
    return text;
  }

  std::string make_job(const std::string& name) {
    job_ = name;
    const std::string pool = expand("$p");
    const bool is_timed = pool == "a" && (kinds_[0] == "timer" || kinds_[0] == "scheduled");
    std::string text = "[[job]]\nname = '" + name + "'\npool = '" + pool + "'\narrive = ";
    text += pick({"{ count = $n }", "{ count = $n, every = '300us' }",
                  "{ count = $n, poisson = '3/ms' }", "{ count = 2, clients = $n, think = $t }",
                  is_timed ? "{ count = $n, delay = '100us' }" : "[]"});
    depth_ = name == "z" ? 1 : 2;
    text += expand("\nsteps = [$s, $s]\n");
    if (is_tame_) return text;
    text += pick({"", "", "timeout = '200us'\ncancel = $b\n"});
    text += pick({"", "", "retry.times = 2\n", "retry = { times = 1, backoff = '90us' }\n"});
    return text + pick({"", "", "via = 'execute'\n", "interruptible = false\n", "priority = $i\n"});
  }

  std::string make_step() {
    Patterns patterns{"{ cpu = $t }", is_tame_ ? "{ io = $t, managed = $b }" : "{ io = $t$m }"};
    if (depth_ > 0) {
      patterns.insert(
          patterns.end(),
          {"{ fib = $n, strand = $t }", "{ split = $i, threshold = 2, join = $b, each = $s }",
           "{ split = $i, each = $s }", "{ tree = $i, each = $s }",
           "{ chunks = $i, parts = $n, each = $s }", "{ forks = $i, each = $s, join = 'reverse' }",
           "{ folder = { shape = '1(2 0(1))' }, each = $s, list = $t }",
           "{ stream = $i, each = $k }", "{ spawn = $s }",
           "{ stream = $i, each = $k, source = 'list', next = $t }",
           "{ choose = [{ steps = $s }, { steps = { sync = true } }] }"});
    }
    if (depth_ > 0 && !is_tame_) {
      patterns.insert(patterns.end(),
                      {"{ hold = 'r', steps = $s }", "{ hold = 'r', steps = $s, pinned = true }",
                       "{ hold = 'r', steps = $s, timeout = '100us' }", "{ fail = 0.3 }",
                       ("{ pipeline = $i, processor = { each = $k, buffer = 1, pool = '$p' }, "
                        "subscriber = { each = { io = $t }, buffer = 2, demand = $n } }")});
    }
    if (depth_ > 1 && !is_tame_) {
      patterns.insert(patterns.end(),
                      {"{ call = $c$m }", "{ call = $c, count = 2, then = $s$m }",
                       "{ call = $c, count = 2, wait = 'any'$m }", "{ call = $c, wait = 'each'$m }",
                       "{ call = $c, wait = 'none' }"});
    }
    --depth_;
    std::string step = pick(patterns);
    ++depth_;
    return step;
  }

  std::string make_action() {
    if (const Patterns settings = settings_of(kinds_[0]);
        !settings.empty() && random_.below(2) == 0) {
      return "set.pool.a." + pick(settings);
    }
    return pick({"submit = 'x'", "cancel = 'x'", "cancel = 'y'", "shutdown = 'a'",
                 "shutdown_now = 'a'", "shutdown_now = 'b'", "set.machine.cores = $n",
                 "set.resource.r.permits = $i", "set.load = $n",
                 "set.job.z.steps = [{ io = $t }]"});
  }

  RandomStream random_;
  Engine engine_;
  bool is_tame_;
  std::array<std::string, 2> kinds_;
  std::string job_;
  int depth_ = 0;
  bool may_pause_ = true;
};

}  // namespace

std::string random_scenario(std::uint64_t seed, Engine engine, bool fork_join_only) {
  return "seed = " + std::to_string(seed) + "\n" +
         ScenarioMaker(seed, engine, fork_join_only).make();
}

}  // namespace poolscope::testing
