#pragma once

struct FTableRowBase {};
