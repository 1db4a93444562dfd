// Stand-ins for the little of Unreal that the exported header uses.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

// The length of the longest string in a macro's arguments, as it is written.
constexpr int LongestString(const char16_t* Text) {
    int Longest = 0;
    for (const char16_t* Start = nullptr; *Text; ++Text) {
        if (*Text == '\\') {
            ++Text;
        } else if (*Text == '"') {
            if (Start && Text - Start > Longest) Longest = Text - Start;
            Start = Start ? nullptr : Text + 1;
        }
    }
    return Longest;
}

#define USTRUCT(...)
#define UPROPERTY(...) \
    static_assert(LongestString(u"" #__VA_ARGS__) < 1024, "too long for Unreal's header tool");
#define GENERATED_BODY()         \
    using Super = FTableRowBase; \
    static class UScriptStruct* StaticStruct();

#define PI (3.1415926535897932f)
#define DELTA (0.00001f)
#define FORCEINLINE inline
#define IN
#define OUT

using int32 = std::int32_t;
using int64 = std::int64_t;
struct FDateTime {
    int64 Ticks = 0;
    bool operator<(const FDateTime& Other) const { return Ticks < Other.Ticks; }
};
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
