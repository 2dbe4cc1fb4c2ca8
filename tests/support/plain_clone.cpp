// Qt 6.4 starts a QProcess with a clone() that shares its parent's memory. The thread sanitizer's own clone()
// takes that for a fork and aborts, so under it the tests go straight to the C library.

#include <cstdarg>
#include <sched.h>

extern "C" int __clone(int (*fn)(void*), void* stack, int flags, void* arg, ...);

extern "C" int clone(int (*fn)(void*), void* stack, int flags, void* arg, ...) noexcept {
    std::va_list rest;
    va_start(rest, arg);
    int* const handle = va_arg(rest, int*); // the only further argument that Qt's flags use
    va_end(rest);
    return __clone(fn, stack, flags, arg, handle, nullptr, nullptr);
}
