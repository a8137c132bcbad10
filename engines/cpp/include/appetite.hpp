// Appetite for C++17: Utility AI for game characters. MIT OR Apache-2.0. docs/engines/cpp.md is the guide.
//
// Include this header, and not its parts. Nothing in them needs exceptions or RTTI.

#ifndef APPETITE_HPP
#define APPETITE_HPP

// Qt defines `emit` as a macro. This header compiles under it, but calling `emit` takes QT_NO_EMIT.
#pragma push_macro("emit")
#undef emit

// The C library, with ownership and errors as values: Brain, Crowd, Save and so on.
#include "appetite/crowd.hpp"

// Having your code called: a Director ticks Agents, which have Behaviors and GoalGenerators.
#include "appetite/director.hpp"

#pragma pop_macro("emit")

#endif
