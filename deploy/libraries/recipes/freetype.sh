# shellcheck shell=bash disable=SC2034,SC2154
package=freetype

build() {
    # TrueType and OpenType outlines only.
    printf 'FT_USE_MODULE(%s)\n' FT_Driver_ClassRec,{tt,cff}_driver_class \
        FT_Module_Class,{autofit,sfnt,psnames,psaux,pshinter}_module_class \
        FT_Renderer_Class,ft_smooth_renderer_class >include/freetype/config/ftmodule.h
    sed -i -E '/define FT_CONFIG_OPTION_(USE_ZLIB|USE_LZW|MAC_FONTS|SVG)\b/d' include/freetype/config/ftoption.h
    local module sources=(src/base/ft{system,init,debug,base,bbox,glyph,bitmap,stroke,synth,mm}.c)
    for module in autofit truetype cff sfnt psnames psaux pshinter smooth; do
        sources+=("src/$module/$module.c")
    done
    compile -Os -Iinclude -DFT2_BUILD_LIBRARY "${sources[@]}"
    headers . include/{freetype,ft2build.h}
    # FreeType's pkg-config module goes by the number of its interface, not of its release.
    version=$(sed -n "s/^version_info='\(.*\)'/\1/p" builds/unix/configure.raw | tr : .) library freetype2
}
