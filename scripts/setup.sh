# What scripts/play and scripts/test share. Source it from the top of the checkout.

# need NAME:PACKAGE... installs the Debian package of each missing program or library, or says how to.
need() {
    [ "$(uname)" = Linux ] || return 0
    local wanted missing=() libraries
    libraries=$(PATH=$PATH:/sbin ldconfig -p)
    for wanted in "$@"; do
        command -v "${wanted%%:*}" >/dev/null || [[ $libraries == *"${wanted%%:*}"* ]] || missing+=("${wanted##*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        echo "Installing ${missing[*]}" >&2
        apt-get update -qq >&2
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
    else
        echo "Some system packages are missing. On Debian or Ubuntu, run this and try again:" >&2
        echo "  sudo apt install ${missing[*]}" >&2
        return 1
    fi
}

# install REQUIREMENT makes .venv and installs the checkout into it, unless that is done already.
install() {
    local stamp
    stamp=".venv/installed-$(echo "$1" | cat - pyproject.toml | cksum | cut -d' ' -f1)"
    if [ ! -e "$stamp" ]; then
        python3 -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Neural Arcade needs Python 3.11 or later.")'
        echo "Installing into .venv. This takes a minute or two, once." >&2
        python3 -m venv .venv >&2
        .venv/bin/python -m pip install --quiet --editable "$1" >&2
        touch "$stamp"
    fi
}

need libEGL.so.1:libegl1 libEGL_mesa.so.0:libgl1-mesa-dri libGL.so.1:libgl1 libGLESv2.so.2:libgles2 libglib-2.0.so.0:libglib2.0-0
[ "$(uname -m)" != aarch64 ] || need g++:g++  # moderngl has no wheel for Linux on Arm.
