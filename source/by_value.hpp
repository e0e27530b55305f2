#pragma once

#include <llvm/IR/Instructions.h>

namespace hetcast {

// A structure that is passed by value travels in whatever registers the platform's ABI packs it
// into, where its members have no names and its pointers may be integers.

/// Fills each such parameter of `entry` from a global variable of the same name and type.
void fill_structures_by_name(llvm::Function& entry);

/// Loads each pointer as a pointer, where a copy of a structure loaded it as an integer.
void load_pointers_as_such(llvm::Function& entry);

/// Loads by itself each member that is cut out of `packed`, a load of several. Returns whether
/// there were any.
bool load_members_apart(llvm::LoadInst& packed);

}  // namespace hetcast
