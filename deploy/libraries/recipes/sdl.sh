# shellcheck shell=bash disable=SC2034,SC2154
package=libsdl2

# The desktop's libraries are opened at run time, so the game starts wherever some are missing. Their
# headers are this machine's, which serve for any 64-bit processor.
configure_for_linux() {
    local protocol
    for protocol in wayland-protocols/*.xml; do
        wayland-scanner client-header "$protocol" "${protocol%.xml}-client-protocol.h"
        wayland-scanner private-code "$protocol" "${protocol%.xml}-protocol.c"
    done
    {
        printf '#pragma once\n#include "SDL_platform.h"\n'
        defines STDC_HEADERS SIZEOF_VOIDP=8 HAVE_{LIBC,GCC_ATOMICS,O_CLOEXEC,M_PI,INOTIFY,INOTIFY_INIT1} \
            HAVE_{ALLOCA,CTYPE,FLOAT,ICONV,INTTYPES,LIMITS,MATH,SIGNAL,STDARG,STDINT,STDIO,STDLIB}_H \
            HAVE_{STRING,STRINGS,SYS_TYPES,WCHAR,LINUX_INPUT,LIBUDEV,DBUS_DBUS,IBUS_IBUS,LIBDECOR}_H \
            HAVE_{DLOPEN,MALLOC,CALLOC,REALLOC,FREE,GETENV,SETENV,UNSETENV,QSORT,ABS,ICONV,POLL,FCITX} \
            HAVE_{MEMSET,MEMCPY,MEMMOVE,MEMCMP,STRLEN,STRCHR,STRRCHR,STRSTR,STRCMP,STRNCMP,STRTOD} \
            HAVE_{VSSCANF,VSNPRINTF,SIGACTION,SETJMP,NANOSLEEP,SYSCONF,CLOCK_GETTIME,GETAUXVAL,SEM_TIMEDWAIT} \
            HAVE_{ACOS,ASIN,ATAN,ATAN2,CEIL,COS,EXP,FABS,FLOOR,LOG,POW,ROUND,SIN,SQRT,TAN,TRUNC}{,F} \
            SDL_{JOYSTICK_{LINUX,VIRTUAL},INPUT_LINUXEV,HAPTIC_LINUX,POWER_LINUX,{HIDAPI,SENSOR}_DISABLED,USE_IME} \
            SDL_{LOADSO_DLOPEN,THREAD_PTHREAD{,_RECURSIVE_MUTEX},TIMER_UNIX,FILESYSTEM_UNIX} \
            SDL_AUDIO_DRIVER_{ALSA,PULSEAUDIO,DISK,DUMMY} SDL_VIDEO_DRIVER_{X11,WAYLAND,OFFSCREEN,DUMMY} \
            SDL_VIDEO_DRIVER_X11_{XCURSOR,XFIXES,XINPUT2,XRANDR,XSCRNSAVER} \
            SDL_VIDEO_DRIVER_X11_{SUPPORTS_GENERIC_EVENTS,HAS_XKBKEYCODETOKEYSYM} \
            SDL_VIDEO_{OPENGL{,_GLX,_EGL,_ES2},RENDER_OGL{,_ES2}} \
            SDL_UDEV_DYNAMIC='"libudev.so.1"' \
            SDL_AUDIO_DRIVER_{ALSA_DYNAMIC='"libasound.so.2"',PULSEAUDIO_DYNAMIC='"libpulse.so.0"'} \
            SDL_VIDEO_DRIVER_X11_DYNAMIC{='"libX11.so.6"',_XEXT='"libXext.so.6"',_XSS='"libXss.so.1"'} \
            SDL_VIDEO_DRIVER_X11_DYNAMIC_{XCURSOR='"libXcursor.so.1"',XFIXES='"libXfixes.so.3"'} \
            SDL_VIDEO_DRIVER_X11_DYNAMIC_{XINPUT2='"libXi.so.6"',XRANDR='"libXrandr.so.2"'} \
            SDL_VIDEO_DRIVER_WAYLAND_DYNAMIC{='"libwayland-client.so.0"',_EGL='"libwayland-egl.so.1"'} \
            SDL_VIDEO_DRIVER_WAYLAND_DYNAMIC_{CURSOR='"libwayland-cursor.so.0"',LIBDECOR='"libdecor-0.so.0"'} \
            SDL_VIDEO_DRIVER_WAYLAND_DYNAMIC_XKBCOMMON='"libxkbcommon.so.0"'
    } >include/SDL_config.h
}

build() {
    local libs='' sources=(src/*.c
        src/{atomic,audio,cpuinfo,events,file,haptic,hidapi,joystick,libm,locale,misc,power}/*.c
        src/{render,render/software,sensor,stdlib,thread,timer,video,video/yuv2rgb}/*.c
        src/{audio,video}/dummy/*.c src/audio/disk/*.c)
    # Without the table that lets another SDL take over, the linker can drop what is not used.
    echo '#define SDL_DYNAMIC_API 0' >src/dynapi/SDL_dynapi.h
    case $system in
    windows)
        sed -i -E '/define SDL_(VIDEO_(RENDER_(D3D12|OGL)|OPENGL|VULKAN)|JOYSTICK_WGI|SENSOR_WINDOWS)|define HAVE_(WINDOWS_GAMING|D3D12)/d' \
            include/SDL_config_windows.h
        sed -i 's/^#define SDL_config_windows_h_$/&\n#define SDL_SENSOR_DISABLED 1/' include/SDL_config_windows.h
        sources+=(src/{core,filesystem,haptic,joystick,loadso,locale,misc,power,thread,timer,video}/windows/*.c
            src/audio/{directsound,wasapi,winmm}/*.c src/joystick/{hidapi,virtual}/*.c
            src/render/direct3d{,11}/*.c src/thread/generic/SDL_syscond.c)
        libs=$(echo -l{user32,gdi32,winmm,imm32,ole32,oleaut32,version,uuid,advapi32,setupapi,shell32})
        ;;
    linux)
        configure_for_linux
        sources+=(src/core/unix/*.c src/{joystick,haptic,power}/linux/*.c src/joystick/{steam,virtual}/*.c
            src/core/linux/SDL_{dbus,evdev{,_capabilities,_kbd},fcitx,ibus,ime,sandbox,threadprio,udev}.c
            src/{filesystem,locale,misc,timer}/unix/*.c src/loadso/dlopen/*.c src/thread/pthread/*.c
            src/audio/{alsa,pulseaudio}/*.c src/video/{x11,wayland,offscreen}/*.c
            src/render/{opengl,opengles2}/*.c wayland-protocols/*.c
            -D_GNU_SOURCE -D_REENTRANT -Iwayland-protocols -I/usr/include/libdecor-0
            -I/usr/include/{ibus-1.0,glib-2.0,dbus-1.0} -I/usr/lib/"$(gcc -dumpmachine)"/{glib-2.0,dbus-1.0}/include)
        libs='-pthread -lm'
        ;;
    web) # Sound, gamepads and the event queue. The page itself shows the picture and takes the keys.
        sed -i -E '/define SDL_(VIDEO_|LOADSO|POWER|AUDIO_DRIVER_DISK|SENSOR)|HAVE_ICONV/d' include/SDL_config_emscripten.h
        sources=(-DSDL_{VIDEO,RENDER,SENSOR,LOADSO}_DISABLED -DSDL_LEAN_AND_MEAN '-DEM_JS_DEPS(...)='
            src/*.c src/{atomic,audio,cpuinfo,events,file,joystick,stdlib,thread,timer,video}/*.c
            src/{audio,joystick}/emscripten/*.c src/{audio/dummy,thread/generic,timer/unix}/*.c
            src/joystick/virtual/*.c -DSDL_JOYSTICK_VIRTUAL)
        ;;
    esac
    compile -Iinclude -Isrc/video/khronos -fno-strict-aliasing -DSDL_DISABLE_IMMINTRIN_H "${sources[@]}"
    headers . include/*.h
    library sdl2 -DSDL_MAIN_HANDLED "$libs"
}
