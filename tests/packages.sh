#!/usr/bin/env bash
# Builds the Debian packages, unpacks them outside the checkout, and has an ordinary user host and
# join a game with them. Nothing is installed on this machine.
# shellcheck source=tests/downloads.sh
source "$(dirname "$0")/downloads.sh"

root=$scratch
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$root"' EXIT

deploy/packages.sh lintian
mapfile -t packages < <(deploy/package.sh)
((${#packages[@]} == 2)) || fail "there should be two packages, not: ${packages[*]}"
for package in "${packages[@]}"; do
    dpkg -x "$package" "$root"
    needs=$(dpkg -f "$package" Depends)
    [[ $package != *server* || ${needs,,} != *sdl* ]] || fail "the server's package needs SDL"
done
lintian --fail-on error --allow-root "${packages[@]}"
check_links "$root/usr/share/doc"
[[ -n ${WITHOUT_WEB:-} || -d $root/usr/share/witchspace/web ]] || fail "the browser client is missing"
for file in man/man6/witchspace{,-server,-ctl,-directory}.6.gz applications/witchspace.desktop \
    icons/hicolor/scalable/apps/witchspace.svg doc/witchspace/host/hosting.md; do
    [[ -s $root/usr/share/$file ]] || fail "$file is missing"
done

if command -v systemd-analyze >/dev/null; then
    sed -i "s|=/usr/bin/|=$root/usr/bin/|" "$root"/usr/lib/systemd/system/*.service
    systemd-analyze verify --man=no "$root"/usr/lib/systemd/system/*.service
else
    echo "skipped: there is no systemd-analyze to verify the units"
fi

if command -v desktop-file-validate >/dev/null; then
    desktop-file-validate "$root/usr/share/applications/witchspace.desktop"
else
    echo "skipped: there is no desktop-file-validate"
fi

mkdir -m 777 "$root/home"
chmod 755 "$root"
as_user=(env -i -C "$root/home" "HOME=$root/home" "PATH=$root/usr/bin:/usr/bin" SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy)
((EUID != 0)) || as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups "${as_user[@]}")

touch "$root/log"
"${as_user[@]}" witchspace-server --bind 127.0.0.1 --port 0 >"$root/log" &
server=$!
until grep -q listening "$root/log"; do
    kill -0 "$server" || fail "the server did not start"
    sleep 0.1
done
address=$(grep -oP 'listening on \K\S+' "$root/log" | head -n 1)
"${as_user[@]}" witchspace "witchspace://$address/" --script - <<<"until connected true 30"
"${as_user[@]}" witchspace-ctl status >/dev/null
[[ -s $root/home/.local/share/witchspace-server/server.key ]] || fail "no data in the XDG folder"
echo "The packages host and join a game."
