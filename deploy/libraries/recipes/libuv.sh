# shellcheck shell=bash disable=SC2034,SC2154
package=libuv1

build() {
    local sources libs
    case $system in
    windows)
        sources=(-DWIN32_LEAN_AND_MEAN -D_CRT_DECLARE_NONSTDC_NAMES=0 src/win/*.c)
        libs=$(echo -l{psapi,user32,advapi32,iphlpapi,userenv,ws2_32,dbghelp,ole32,shell32})
        ;;
    linux)
        sources=(-D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
            src/unix/{async,core,dl,fs,getaddrinfo,getnameinfo,linux,loop,loop-watcher,pipe,poll}.c
            src/unix/{process,procfs-exepath,proctitle,signal,stream,tcp,thread,tty,udp}.c
            src/unix/random-{devurandom,getrandom,sysctl-linux}.c)
        libs=-pthread
        ;;
    web) # Only the blocking calls: files, clocks and locks. The linker drops the event loop.
        sed -i 's/dlsym(RTLD_DEFAULT, "mkostemp")/mkostemp/' src/unix/fs.c
        sed -i '/__attribute__((destructor))/d' src/uv-common.c
        sed -i '/uv_thread_setname("/d' src/threadpool.c
        sources=(-D_GNU_SOURCE src/unix/{core,fs,posix-hrtime,thread}.c)
        libs=''
        ;;
    esac
    compile -Iinclude -Isrc -fno-strict-aliasing src/*.c "${sources[@]}"
    headers . include/*
    library libuv '' "$libs"
}
