#!/bin/sh
# Copies the static library that cargo built for Linux, Android or another ELF system, so that a
# linker sees only its enf_* calls. Cargo's own also offers Rust's cbrt, fmod and the like, and a
# linker gives those to the game in place of the game's.
# For another platform than the host's, name its tools in LD, OBJCOPY, AR and READELF.
set -eu
[ $# = 2 ] || { echo "usage: $0 BUILT.a SEALED.a" >&2; exit 2; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
object=$scratch/enfilade_c.o

"${READELF:-readelf}" --wide --file-header --syms "$1" >"$scratch/listing"
calls=$(awk '$NF ~ /^enf_/ { print "--undefined=" $NF }' "$scratch/listing" | sort -u)
[ -n "$calls" ] || { echo "$1 is not Enfilade's static library" >&2; exit 1; }
# A 64-bit linker serves 32-bit x86 too, but only when it is told.
emulation=$(awk '/Intel 80386/ { print "-melf_i386"; exit }' "$scratch/listing")

# In one object, the library's calls to itself need no public names.
"${LD:-ld}" -r $emulation $calls "$1" -o "$object"
# A linker would merge groups with those of another Rust library, and bitcode repeats the names.
"${OBJCOPY:-objcopy}" --wildcard --keep-global-symbol='enf_*' \
    --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd "$object"
"${AR:-ar}" crsD "$scratch/sealed.a" "$object"
mkdir -p "$(dirname "$2")"
mv -f "$scratch/sealed.a" "$2"
