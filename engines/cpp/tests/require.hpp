#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

/// Unlike `assert`, it holds in every build.
#define REQUIRE(...) require(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

inline void require(bool holds, const char* condition, const char* file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    std::exit(1);
}

inline bool mentions(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }
