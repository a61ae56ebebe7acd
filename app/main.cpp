#include <CLI/CLI.hpp>
#include <iostream>

#include "app/commands.hpp"

namespace {

using namespace poolscope;

void add_scenario_options(CLI::App& command, app::ScenarioArguments& scenario) {
  command.add_option("FILE", scenario.file, "A scenario")->required();
  command.add_option("--seed", scenario.seed, "Replaces the scenario's seed")->type_name("N");
  command.add_option("--set", scenario.settings, "Changes a value, as in pool.web.threads=8")
      ->type_name("PATH=VALUE")
      ->allow_extra_args(false);
}

int dispatch(int argc, char** argv) {
  CLI::App program("Watch a thread pool work. With no subcommand, opens the window.", "poolscope");
  program.set_version_flag("--version", "poolscope " POOLSCOPE_VERSION);
  program.require_subcommand(0, 1);
  program.footer(
      "Examples:\n"
      "  poolscope sum.toml\n"
      "  poolscope run sum.toml --set pool.workers.threads=8 --json\n"
      "  poolscope render sum.toml --at 120ms -o stage.png");
  app::ScenarioArguments scenario;
  program.add_option("FILE", scenario.file, "A scenario to open");

  CLI::App& run = *program.add_subcommand("run", "Run a scenario and print its report");
  add_scenario_options(run, scenario);
  std::string engine = "sim";
  run.add_option("--engine", engine, "The virtual clock (sim, the default) or real threads (live)")
      ->transform(CLI::IsMember({"sim", "live"}, CLI::ignore_case));
  bool json = false;
  run.add_flag("--json", json, "Print the report as JSON");

  CLI::App& render = *program.add_subcommand("render", "Draw a scenario, with no display");
  add_scenario_options(render, scenario);
  app::RenderArguments picture;
  render.add_option("--view", "What to draw")->check(CLI::IsMember({"stage"}, CLI::ignore_case));
  render.add_option("--at", picture.at, "When, as in 120ms; by default at a steal in mid-run")
      ->type_name("TIME");
  render.add_option("--size", picture.size, "In pixels")->type_name("WxH")->capture_default_str();
  render.add_option("-o,--output", picture.output, "A .png file")->type_name("OUT")->required();

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? app::done : app::bad_input;
  }
  if (run) return app::run(scenario, engine == "live" ? Engine::live : Engine::sim, json);
  if (render) return app::render(scenario, picture, argv[0]);
  return app::open_window(scenario, argv[0]);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const ScenarioError& error) {
    std::cerr << error.what() << '\n';
  } catch (const std::bad_alloc&) {
    std::cerr << "poolscope: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "poolscope: " << error.what() << '\n';
  }
  return app::bad_input;
}
