#include "command/one_step/tools.hpp"

int main(int argc, char** argv) {
  return quadrat::run_command(quadrat::consensus_tool(), argc, argv);
}
