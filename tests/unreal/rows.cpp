// Compiles the header that the starter workbook exports, and checks its types and defaults.
#include <type_traits>

#include "EnfiladeTables.h"

static_assert(std::is_base_of_v<FTableRowBase, FEnfiladeAttackRow>);
static_assert(std::is_same_v<decltype(FEnfiladeArchetypeRow::Attacks), TArray<FName>>);
static_assert(std::is_same_v<decltype(FEnfiladeDifficultyRow::Tickets), TMap<FName, int32>>);
static_assert(std::is_same_v<decltype(FEnfiladeLootRow::DroppedBy), TArray<FName>>);

int main() {
    const FEnfiladeArchetypeRow Archetype;
    const bool IsRight = Archetype.SightGrace == 0.25f && Archetype.MoveSpeed == 400.0f &&
                         Archetype.Health == 100 && FEnfiladeWeaponRow().Pellets == 1 &&
                         !FEnfiladePoolRow().PerTarget && FEnfiladeLootRow().Amount == 0;
    return IsRight ? 0 : 1;
}
