#!/bin/sh
# Builds the C library, and puts it under a prefix with its header and a file for pkg-config. The prefix can be moved.
set -eu

prefix=${1:?usage: install.sh PREFIX [PROFILE]}
profile=${2:-release}
here=$(dirname "$0")
manifest=$here/Cargo.toml

if ! notes=$(cargo rustc --locked --color never --manifest-path "$manifest" --profile "$profile" \
    -- --print native-static-libs 2>&1); then
    echo "$notes" >&2
    exit 1
fi
[ "$profile" != dev ] || profile=debug
built=${CARGO_TARGET_DIR:-$here/../../target}/$profile

mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
cp "$here/include/qirkat.h" "$prefix/include"
case $(uname) in
Darwin) libraries='libqirkat.a libqirkat.dylib' ;;
MINGW* | MSYS*) libraries='qirkat.lib qirkat.dll qirkat.dll.lib' ;;
*) libraries='libqirkat.a libqirkat.so' ;;
esac
for library in $libraries; do
    # Unlike cp, this leaves the old file whole for the programs that are running on it.
    install "$built/$library" "$prefix/lib"
done

cat >"$prefix/lib/pkgconfig/qirkat.pc" <<PC
prefix=\${pcfiledir}/../..

Name: qirkat
Description: An engine for alquerque and Surakarta
Version: $(cargo pkgid --manifest-path "$manifest" | sed 's/.*[#@]//')
Cflags: -I\${prefix}/include
Libs: -L\${prefix}/lib -lqirkat
Libs.private: $(echo "$notes" | sed -n 's/^note: native-static-libs: //p')
PC
