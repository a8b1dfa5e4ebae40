#pragma once
#include <string_view>
#include <vector>

// A parser under test. It may throw reme::Error; anything else is a finding, and so is a broken `require`.
struct FuzzTarget {
    std::string_view name;
    void (*run)(std::string_view input);
};

std::vector<FuzzTarget> text_targets();
std::vector<FuzzTarget> format_targets();

// Aborts, saying what should have held.
void require(bool holds, const char* what);
