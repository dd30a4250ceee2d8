# shellcheck shell=bash disable=SC2154
# The steps that recipes are made of.
#
# A recipe sets `package` (Debian's source package) and perhaps `uses` (other recipes, whose headers
# it needs), and defines build(). That runs in the unpacked source, with `system` and `version` set.
# Recipes compile the sources directly, because configure scripts take longer than the compiler.

# compile FLAG... SOURCE...: a flag starts with a dash and is one word.
compile() {
    local word flags=() sources=()
    for word in "$@"; do
        if [[ $word == -* ]]; then flags+=("$word"); else sources+=("$word"); fi
    done
    # shellcheck disable=SC2046 # ccache is one word or none
    printf '%s\n' "${sources[@]}" | xargs -P "$(nproc)" -I{} \
        $(command -v ccache) "$cc" -w "${cflags[@]}" "${flags[@]}" -c {} -o {}.o
    objects+=("${sources[@]/%/.o}")
}

# headers FOLDER FILE...: installs headers, or folders of them, in include/FOLDER.
headers() {
    mkdir -p "$out/include/$1"
    cp -r "${@:2}" "$out/include/$1"
}

# library MODULE [CFLAGS [LIBS]]: archives what was compiled, as the pkg-config module MODULE.
library() {
    local options=${2:-}
    "$ar" qcs "$out/lib/lib${1#lib}.a" "${objects[@]}"
    cat >"$out/lib/pkgconfig/$1.pc" <<END
prefix=\${pcfiledir}/../..
Name: $1
Description: $package
Version: $version
Cflags: -I\${prefix}/include ${options//-I/-I\$\{prefix\}/include/}
Libs: -L\${prefix}/lib -l${1#lib} ${3:-}
END
}

# defines NAME[=VALUE]...: prints a configuration header.
defines() {
    local name
    for name in "$@"; do
        [[ $name == *=* ]] || name+='=1'
        echo "#define ${name/=/ }"
    done
}
