#pragma once

// The limits that Linux's control groups, and so containers, put on a process.
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

namespace razz::detail {

/// Calls `use(folder, is_version_2)` for each group whose limit on `controller` binds the process.
/// `root` is put before each of the system's paths.
void for_each_cgroup(const std::string& root, std::string_view controller,
                     const std::function<void(const std::string&, bool)>& use);

/// Reads numbers alike in any locale.
std::ifstream open_system_file(const std::string& path);

}  // namespace razz::detail
