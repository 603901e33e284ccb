#include "system/cgroups.hpp"

#include <locale>

namespace razz::detail {

std::ifstream open_system_file(const std::string& path) {
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  return file;
}

void for_each_cgroup(const std::string& root, std::string_view controller,
                     const std::function<void(const std::string&, bool)>& use) {
  const std::string name(controller);
  std::ifstream groups = open_system_file(root + "/proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const bool version_2 = controllers.empty();
    if (!version_2 && (',' + controllers + ',').find(',' + name + ',') == std::string::npos)
      continue;
    // Every group above this one limits it too. In a container, only the topmost may be in view.
    const std::string mount = root + "/sys/fs/cgroup" + (version_2 ? "" : '/' + name);
    for (std::size_t end = path.size(); end != std::string::npos; end = path.rfind('/')) {
      path.resize(end);
      use(mount + path, version_2);
    }
  }
}

}  // namespace razz::detail
