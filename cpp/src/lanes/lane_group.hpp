#pragma once

// What every part of the lanes' kernel uses.
#include "lanes/tables.hpp"
#include "system/simd_rows.hpp"

namespace razz::detail::RAZZ_ISA {

using lanes::Row;
using lanes::Setup;
using lanes::Tables;

}  // namespace razz::detail::RAZZ_ISA
