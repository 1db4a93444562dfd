// Stand-ins for the little of Unreal that the exported header uses.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#define USTRUCT(...)
#define UPROPERTY(...)
#define GENERATED_BODY()

using int32 = std::int32_t;
using FString = std::string;
struct FName {
    std::string Text;
    bool operator<(const FName& Other) const { return Text < Other.Text; }
};
struct FVector2D {
    double X, Y;
};
template <typename T> using TArray = std::vector<T>;
template <typename Key, typename Value> using TMap = std::map<Key, Value>;
