#pragma once

#include "core/base/interrupts.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

class QFileDevice;

namespace bouncelab {

/// The content of the file at `path` (UTF-8). Throws InputError if it is unreadable or over `maxBytes`.
std::string readFile(const std::string& path, std::size_t maxBytes);

/// A file that appears whole on commit(), or not at all: until then an older file of that name is untouched.
/// Devices and pipes are written directly. Failures throw std::runtime_error with the path and the cause.
class AtomicFile {
public:
    explicit AtomicFile(std::string path);
    ~AtomicFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;

    std::string path_;
    std::optional<InterruptGuard> guard_; ///< Outlives the temporary file.
    std::unique_ptr<QFileDevice> file_;
};

void writeFile(const std::string& path, std::string_view bytes);

} // namespace bouncelab
