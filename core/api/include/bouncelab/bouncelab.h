// Bounce Lab's simulations as a library. The manual's page library.md says what later releases keep.
// Units are SI and radians, and text is UTF-8. An object that was moved from may be assigned or destroyed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#ifndef _WIN32
#define BOUNCELAB_API __attribute__((visibility("default")))
#elif defined(BOUNCELAB_BUILDING_LIBRARY)
#define BOUNCELAB_API __declspec(dllexport)
#else
#define BOUNCELAB_API __declspec(dllimport)
#endif

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4251 4275) // exported classes are built on the standard library's
#endif

namespace bouncelab {
#ifndef BOUNCELAB_BUILDING_LIBRARY // where the engine's own classes have the same names
inline
#endif
    namespace v1 {

/// The release that is running, such as "0.2.0".
[[nodiscard]] BOUNCELAB_API std::string version();

/// The base of the library's exceptions. The message names the cause.
class BOUNCELAB_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A name, value, call or file to be read is at fault. Nothing has changed.
class BOUNCELAB_API InputError : public Error {
public:
    using Error::Error;
};

/// A file cannot be written. An older file of that name is untouched.
class BOUNCELAB_API OutputError : public Error {
public:
    using Error::Error;
};

/// The motion cannot go on, as when a softening spring loses its ball.
class BOUNCELAB_API RunStopped : public Error {
public:
    using Error::Error;
};

/// What a system says of one of its parameters.
class BOUNCELAB_API Parameter {
public:
    [[nodiscard]] std::string key() const;
    [[nodiscard]] std::string unit() const; ///< Empty if it has none.
    [[nodiscard]] std::string help() const;
    [[nodiscard]] std::string defaultText() const;          ///< As Scenario::set() takes it.
    [[nodiscard]] std::vector<std::string> choices() const; ///< Empty unless it is a choice.

    [[nodiscard]] bool isNumber() const;
    // These three throw InputError unless isNumber(). Both limits are allowed values.
    [[nodiscard]] double defaultNumber() const;
    [[nodiscard]] double minimum() const;
    [[nodiscard]] double maximum() const;

private:
    friend class System;
    struct Data;
    explicit Parameter(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
    std::shared_ptr<const Data> data_;
};

/// One kind of thing that bounces, such as "bowl" or "floor".
class BOUNCELAB_API System {
public:
    explicit System(std::string_view name);
    [[nodiscard]] static std::vector<System> all();

    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::vector<Parameter> parameters() const;
    [[nodiscard]] Parameter parameter(std::string_view key) const;
    /// The names that State::operator[] takes.
    [[nodiscard]] std::vector<std::string> columns() const;
    [[nodiscard]] std::string columnUnit(std::string_view column) const;
    /// "J", or "J/kg" where the system has no mass.
    [[nodiscard]] std::string energyUnit() const;
    [[nodiscard]] std::vector<std::string> eventKinds() const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// A system with a value for each parameter: what a .bounce file holds. Copies are independent.
class BOUNCELAB_API Scenario {
public:
    /// The named system, with every value at its default.
    explicit Scenario(std::string_view system);
    /// Reads a scenario file, or a PNG that Bounce Lab exported.
    [[nodiscard]] static Scenario load(const std::filesystem::path& file);
    /// The same for the content of a file.
    [[nodiscard]] static Scenario parse(std::string_view content);

    /// Replaces the file in one step. What was loaded is kept, such as notes, charts and the camera.
    void save(const std::filesystem::path& file) const;
    /// What save() would write.
    [[nodiscard]] std::string toJson() const;

    [[nodiscard]] System system() const;
    [[nodiscard]] std::string title() const;
    Scenario& setTitle(std::string_view title);
    /// How long "bouncelab run" runs it. A Simulation may go further.
    [[nodiscard]] double duration() const;
    Scenario& setDuration(double seconds);

    [[nodiscard]] double number(std::string_view key) const;
    /// Any parameter as text; a number has digits that read back exactly.
    [[nodiscard]] std::string text(std::string_view key) const;
    /// Checks the key and the value's own range, but not yet how it fits the other values.
    Scenario& set(std::string_view key, double number);
    /// The same for a choice, or for any value as "bouncelab run --set" reads it.
    Scenario& set(std::string_view key, std::string_view text);

    /// Throws InputError if the values do not fit together, as with a start outside the bowl.
    /// Reading, writing, warnings() and starting a Simulation all check this.
    void validate() const;
    /// Doubts about valid values, such as balls too close for the precision to tell apart.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    friend class Simulation;
    struct Data;
    explicit Scenario(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
    std::shared_ptr<const Data> data_;
};

/// One ball at one time. It stays as it is when its simulation goes on or ends.
class BOUNCELAB_API State {
public:
    [[nodiscard]] double time() const;
    /// The value in one of System::columns().
    [[nodiscard]] double operator[](std::string_view column) const;
    /// Kinetic, gravitational and elastic together, with that of a sheet's waves, in System::energyUnit().
    [[nodiscard]] double energy() const;
    [[nodiscard]] double kineticEnergy() const;
    /// Done on the ball since time 0 by a moving table, paddle or support.
    [[nodiscard]] double work() const;

private:
    friend class Event;
    friend class Simulation;
    struct Data;
    explicit State(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
    std::shared_ptr<const Data> data_;
};

/// An impact, or another change in the kind of motion. It can be kept, like a State.
class BOUNCELAB_API Event {
public:
    [[nodiscard]] double time() const;
    [[nodiscard]] std::size_t ball() const;
    [[nodiscard]] std::string kind() const; ///< One of System::eventKinds().
    [[nodiscard]] State before() const;
    [[nodiscard]] State after() const;
    /// In an arena, the piece that the event is at, counted from 0.
    [[nodiscard]] std::optional<std::size_t> piece() const;
    /// The other ball of a "collide" event. It has an event of its own at the same time.
    [[nodiscard]] std::optional<std::size_t> other() const;

private:
    friend class Simulation;
    struct Data;
    explicit Event(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
    std::shared_ptr<const Data> data_;
};

/// A place in the side view: x to the right, which is 0 for vertical motion, and y up.
struct Position {
    double x = 0;
    double y = 0;
};

/// A running scenario. No bit of a result depends on the steps taken, on threads or on copying.
/// One thread uses a simulation at a time; different ones may run at once.
class BOUNCELAB_API Simulation {
public:
    /// Starts at time 0. An ensemble uses at most `threads` threads, or all cores for 0.
    explicit Simulation(const Scenario& scenario, std::size_t threads = 0);
    /// A copy goes on exactly as the original does.
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Handles every event up to and including `time`, which may not lie in the past.
    /// After RunStopped, every later advance or reading throws it again.
    void advanceTo(double time);
    /// Also calls `onEvent` on this thread for each event, each ball's in time order, in bounded memory.
    /// If `onEvent` throws, the advance stays unfinished; the next one goes on with the next event.
    void advanceTo(double time, const std::function<void(const Event&)>& onEvent);
    /// Advances, and returns the events on the way, ordered by time and then by ball.
    [[nodiscard]] std::vector<Event> advanceAndListEvents(double time);

    [[nodiscard]] std::size_t ballCount() const;
    // These throw InputError while an advance is unfinished, as it is inside `onEvent`.
    [[nodiscard]] double time() const;
    [[nodiscard]] std::uint64_t eventCount() const; ///< Since time 0, over all balls.
    [[nodiscard]] State state(std::size_t ball = 0) const;
    [[nodiscard]] std::vector<Position> positions() const; ///< Of every ball.

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

} // namespace v1
} // namespace bouncelab

#ifdef _MSC_VER
#pragma warning(pop)
#endif
