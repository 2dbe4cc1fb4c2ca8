#pragma once

// Which files make up a class, and what each is called.

#include <string>
#include <vector>

namespace bouncelab {

inline constexpr std::size_t mostClassFiles = 500;

struct ClassFile {
    std::string path;
    /// Its path within the folder that was given, or else its file name. Folders are put before it until no
    /// other file has that name.
    std::string name;
};

struct ClassFiles {
    std::vector<ClassFile> files;
    std::vector<std::string> skipped; ///< The names of what else the folders hold, if it could be a pupil's.
};

/// The files among `paths`, each once, and the data files in the folders among them and in their subfolders.
/// Tables that a fit has written are left out. Throws InputError if there are none, or too many.
ClassFiles listClass(const std::vector<std::string>& paths);

/// The order in which people list names: "b2" before "B10".
bool comesBefore(const std::string& a, const std::string& b);

/// For each file, the name of its report, such as "anna.csv.pdf". No two differ only in letter case.
std::vector<std::string> reportNames(const std::vector<ClassFile>& files);

} // namespace bouncelab
