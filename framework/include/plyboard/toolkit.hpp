#pragma once

// What the shipped searchers are made of, for authors of searchers and players.

#include <plyboard/toolkit/chances.hpp>
#include <plyboard/toolkit/control.hpp>
#include <plyboard/toolkit/evaluator.hpp>
#include <plyboard/toolkit/kept_tree.hpp>
#include <plyboard/toolkit/levels.hpp>
#include <plyboard/toolkit/options.hpp>
#include <plyboard/toolkit/stepwise.hpp>
#include <plyboard/toolkit/value.hpp>
