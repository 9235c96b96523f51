// Hands over to the executable of the command's name, as git does, or to Python for the commands
// that schedule, draw and pack.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>
#include <system_error>
#include <vector>

#include "core/base/build.hpp"
#include "core/base/error.hpp"
#include "core/base/host.hpp"
#include "core/base/text.hpp"
#include "files/installation.hpp"
#include "files/messages.hpp"

namespace quadrat {
namespace {

namespace fs = std::filesystem;

struct Entry {
  std::string_view name;
  std::string_view purpose;
  bool in_python = false;
};

constexpr std::array kCommands{
    Entry{"rqa", "recurrence quantification of a series, in one step"},
    Entry{"mp", "the matrix profile of a series, in one step"},
    Entry{"regimes", "find the rows at which the behaviour of a series changes"},
    Entry{"consensus", "find the motif that several series share, and MPdist between them"},
    Entry{"dtw", "search a series for a query under dynamic time warping, in one step"},
    Entry{"bccd", "find a causal graph for a table of data, in one step"},
    Entry{"suggest-embedding", "suggest a delay and a dimension for rqa"},
    Entry{"run", "run a study from a YAML file", true},
    Entry{"reproduce", "run the bundled studies", true},
    Entry{"snakefile", "print the path of the workflow, for Snakemake", true},
    Entry{"compare", "test the measures in a table for differences between groups", true},
    Entry{"plot", "draw a result", true},
    Entry{"dataset", "write a real data set for the tutorials", true},
    Entry{"inspect", "show what a file holds and how it was made"},
    Entry{"audit", "check a file or a results folder, back to the raw data"},
    Entry{"diff", "compare two results or two runs"},
    Entry{"export", "pack a results folder into an RO-Crate archive", true},
    Entry{"devices", "list the devices of this machine"},
    Entry{"tune", "find the fastest launch settings for a device"},
    Entry{"ingest", "read columns of numbers into a series file"},
    Entry{"generate", "make a seeded series"},
    Entry{"anomalies", "take the yearly cycle out of hourly temperatures"},
    Entry{"embed", "turn a series into time-delay vectors"},
    Entry{"build-submatrix", "store a shard of the recurrence matrix"},
    Entry{"detect-lines", "find the lines in a shard of the recurrence matrix"},
    Entry{"recombine", "join the shards into histograms and measures"},
    Entry{"mp-tile", "find the neighbours in a shard of the distance matrix"},
    Entry{"dtw-search", "search a shard of a series for a query"},
    Entry{"merge", "join the shards of mp-tile or dtw-search"},
    Entry{"mp-mpi", "the matrix profile on the ranks of an MPI job"},
    Entry{"bccd-score", "find the edges, and rank causal statements"},
    Entry{"bccd-infer", "turn the ranked statements into a graph"},
};

void print_usage() {
  fmt::print("Usage: quadrat COMMAND [ARGUMENTS]\n\n");
  for (const Entry& entry : kCommands) fmt::print("  {:19}{}\n", entry.name, entry.purpose);
  fmt::print(
      "\n'quadrat COMMAND --help' lists a command's flags, and --version gives the version.\n\n"
      "Example: quadrat mp ecg.csv --window 360\n");
}

/// Python unpacks it, and then calls the tool.
bool audits_an_archive(const std::vector<std::string>& arguments) {
  return arguments[0] == "audit" && std::ranges::any_of(arguments, [](const std::string& word) {
           return word.ends_with(".zip") && fs::is_regular_file(word);
         });
}

std::vector<std::string> launcher_of(const Entry& entry,
                                     const std::vector<std::string>& arguments) {
  const fs::path tools = own_executable().parent_path();
  if (!entry.in_python && !audits_an_archive(arguments)) {
    if (entry.name == "mp-mpi" && !fs::exists(tools / entry.name))
      throw Error("mp-mpi: Quadrat was built without MPI; install Open MPI, and build it afresh");
    return {tools / entry.name};
  }
  const PythonPackage& package = python_package();
  return {package.interpreter, package.folder / "cli", tools, std::string(entry.name)};
}

void dispatch(const std::vector<std::string>& arguments) {
  if (arguments.empty()) throw InputError("give a command; 'quadrat --help' lists them");
  const std::string& name = arguments[0];
  if (name == "help" && arguments.size() == 2) {
    dispatch({arguments[1], "--help"});
    return;
  }
  if (name == "--help" || name == "-h" || name == "help") {
    print_usage();
    return;
  }
  if (name == "--version") {
    fmt::print("quadrat {}\n", kVersion);
    return;
  }
  const auto* entry = std::ranges::find(kCommands, name, &Entry::name);
  if (entry == kCommands.end())
    throw InputError("{} is no command; 'quadrat --help' lists them", excerpt(name));

  std::vector<std::string> words = launcher_of(*entry, arguments);
  words.insert(words.end(), arguments.begin() + 1, arguments.end());
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  execvp(argv[0], argv.data());
  throw Error("{}: cannot be started ({}); see docs/install.md", words[0],
              std::generic_category().message(errno));
}

}  // namespace
}  // namespace quadrat

int main(int argc, char** argv) {
  return quadrat::exit_status_of("quadrat", [&] { quadrat::dispatch({argv + 1, argv + argc}); });
}
