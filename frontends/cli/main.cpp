#include "cli/command.hpp"

int main(int argc, char** argv) { return ply::cli::launch({argv + 1, argv + argc}); }
