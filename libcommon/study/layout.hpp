#pragma once
#include "workspace/workspace.hpp"

namespace reme {

// Paths of a learner's memory. Months and days in them are not padded.

constexpr std::string_view inputs_folder = "memory/daily_conversations";
constexpr std::string_view days_folder = "memory/daily_memory";
constexpr std::string_view plans_folder = "memory/weekly_memory";
constexpr std::string_view graphs_folder = "memory/graphs";
constexpr std::string_view edits_path = "memory/graphs/edits.jsonl";
constexpr std::string_view snapshot_path = "memory/MEMORY.md";
constexpr std::string_view study_log_path = "memory/HISTORY.md";

enum class GraphKind : std::uint8_t { knowledge, error };
constexpr GraphKind graph_kinds[] = {GraphKind::knowledge, GraphKind::error};

std::string_view graph_name(GraphKind kind);
GraphKind parse_graph_kind(std::string_view name);

std::string graph_path(GraphKind kind);
std::string input_path(Date day, std::string_view name);
std::string day_path(Date day, std::string_view extension);
std::string plan_path(Date last_day);

// Whether it is a plan, MEMORY.md or a file of the graphs, any of which may draw on every day.
bool spans_days(std::string_view path);

// The days that have a folder there, in order.
std::vector<Date> days_under(const Workspace& workspace, std::string_view folder);

}  // namespace reme
