# shellcheck shell=bash disable=SC2034,SC2154
package=libsdl2

build() {
    local libs='' sources=(src/*.c
        src/{atomic,audio,cpuinfo,events,file,haptic,hidapi,joystick,libm,locale,misc,power}/*.c
        src/{render,render/software,sensor,stdlib,thread,timer,video,video/yuv2rgb}/*.c
        src/{audio,video}/dummy/*.c src/audio/disk/*.c)
    # Without the table that lets another SDL take over, the linker can drop what is not used.
    echo '#define SDL_DYNAMIC_API 0' >src/dynapi/SDL_dynapi.h
    case $system in
    windows)
        sed -i -E '/define SDL_(VIDEO_(RENDER_(D3D12|OGL)|OPENGL|VULKAN)|JOYSTICK_WGI|SENSOR_WINDOWS)/d' \
            include/SDL_config_windows.h
        sed -i 's/^#define SDL_config_windows_h_$/&\n#define SDL_SENSOR_DISABLED 1/' include/SDL_config_windows.h
        sources+=(src/{core,filesystem,haptic,joystick,loadso,locale,misc,power,thread,timer,video}/windows/*.c
            src/audio/{directsound,wasapi,winmm}/*.c src/joystick/{hidapi,virtual}/*.c
            src/render/direct3d{,11}/*.c src/thread/generic/SDL_syscond.c)
        libs=$(echo -l{user32,gdi32,winmm,imm32,ole32,oleaut32,version,uuid,advapi32,setupapi,shell32})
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
