#pragma once

#include "core/engine/parameters.h"

// A choice in a form should show what it means. Files and --set take every value as it is given.
namespace bouncelab {

class Document;
class Model;

/// `values` with `key` set to `choice`, and with any value adjusted that would hide the choice.
Parameters withChoice(const Model& model, const Parameters& values, const std::string& key,
                      const std::string& choice);

/// Turns on the part of the view in which a choice that was just made can be seen.
void revealChoice(Document& document, const std::string& key, const std::string& choice);

} // namespace bouncelab
