# shellcheck shell=bash
# What the scripts share: finding or installing dependencies, and building. Nothing here changes directory, so
# relative paths from the user keep their meaning, and nothing writes to stdout, which belongs to the program run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
# shellcheck disable=SC2034 # for the scripts that source this one
library_packages=(gcc libc6-dev make cmake ocl-icd-opencl-dev pocl-opencl-icd libxxhash-dev libclblast-dev libopenblas0)

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 1
}

# Prints the comment at the top of the calling script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "$output" >&2
    return 1
}

has_command() {
    command -v "$1" >/dev/null
}

has_header() {
    "${CC:-cc}" -E -include "$1" -x c /dev/null >/dev/null 2>&1
}

# A GPU's driver counts only if there is a GPU: container images often ship one without the other.
has_opencl_driver() {
    [[ -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] && return
    compgen -G '/etc/OpenCL/vendors/*pocl*.icd' >/dev/null && return
    compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null && [[ -e /dev/nvidiactl || -e /dev/dri || -e /dev/dxg ]]
}

# Prints a Python that can import the module. The first on PATH may not see the packages that apt installs.
python_with() {
    local python
    for python in python3 /usr/bin/python3; do
        if "$python" -c "import $1" 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    return 1
}

# Whether what a Debian package provides is here, wherever it came from.
is_present() {
    case $1 in
    gcc) has_command "${CC:-cc}" ;;
    gcc-mingw-w64-x86-64-posix) has_command x86_64-w64-mingw32-gcc-posix ;;
    g++) has_command "${CXX:-c++}" ;;
    binutils) has_command nm ;;
    libc6-dev) has_header stdio.h ;;
    libclblast-dev) has_header clblast_c.h ;;
    libclang-rt-dev) has_command clang && [[ -e $(clang -print-file-name="libclang_rt.fuzzer-$(uname -m).a") ]] ;;
    libcriterion-dev) has_header criterion/criterion.h ;;
    libopenblas0) [[ $("${CC:-cc}" -print-file-name=libopenblas.so.0) == /* ]] ;;
    libvips-dev) pkg-config --exists vips 2>/dev/null ;;
    libxxhash-dev) has_header xxhash.h ;;
    ocl-icd-opencl-dev) has_header CL/cl.h && [[ $("${CC:-cc}" -print-file-name=libOpenCL.so) == /* ]] ;;
    pocl-opencl-icd) has_opencl_driver ;;
    python3-venv) python_with ensurepip >/dev/null ;;
    rocm-device-libs) compgen -G '/usr/lib/*/amdgcn/bitcode/opencl.bc' >/dev/null ;;
    *) has_command "$1" ;;
    esac
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
    if ((EUID != 0)); then
        has_command sudo || die "as root, run: apt-get install $*"
        apt=(sudo "${apt[@]}")
    fi
    say "installing $*"
    # One unreachable repository fails the update, and may not be the one that has these packages.
    quietly "${apt[@]}" update || true
    quietly "${apt[@]}" install --yes --no-install-recommends "$@" || die "could not install $*"
}

# need PACKAGE...: makes sure of these Debian packages.
need() {
    local package missing=()
    for package in "$@"; do
        is_present "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    elif [[ -e /etc/debian_version ]] && has_command apt-get; then
        apt_install "${missing[@]}"
    else
        die "install your system's equivalents of these Debian packages, then run this again: ${missing[*]}"
    fi
}

# Pinned, so that a new release cannot fail a check that passed. All of them run on Python 3.11.
python_tools=(numpy==2.4.6 scikit-build-core==1.2.1 pytest==9.2.0 hypothesis==6.177.3 mypy==2.5.0 ruff==0.17.8
    pillow==13.0.0 scipy==1.17.1 scikit-image==0.26.0 pytest-xdist==3.9.0 array-api-strict==2.6.1 scikit-learn==1.9.1
    pyopencl==2026.1.5 'dask[array]==2026.11.0' distributed==2026.11.0 build==1.6.1 arrayfire==3.8.0
    matplotlib==3.11.2 einops==0.8.2 xarray==2026.9.0)
venv=$root/build/venv

# Those that build the manual. It compares the package with the NumPy and the SciPy that the tests use.
docs_tools=(numpy==2.4.6 scipy==1.17.1 sphinx==9.0.4 docutils==0.22.4 pygments==2.21.1 myst-parser==5.2.1
    furo==2025.12.19 hawkmoth==0.22.0 libclang==18.1.1)
docs_venv=$root/build/docs/venv

# make_venv FOLDER TOOL...: makes sure of a virtual environment that holds these. Its list is written last, so a
# half-made one is made again.
make_venv() {
    local folder=$1 name=${1#"$root"/}
    shift
    [[ -x $folder/bin/python && $(cat "$folder/tools.txt" 2>/dev/null) == "$*" ]] && return
    need python3-venv
    say "installing Python's tools in $name"
    quietly "$(python_with ensurepip)" -m venv --clear "$folder" || die "could not make $name"
    quietly "$folder/bin/python" -m pip install "$@" || die "could not install $*"
    echo "$*" >"$folder/tools.txt"
}

need_venv() {
    make_venv "$venv" "${python_tools[@]}"
}

need_docs_venv() {
    make_venv "$docs_venv" "${docs_tools[@]}"
}

# build NAME [CMAKE_OPTION...]: brings build/NAME up to date, or only $build_target in it.
build() {
    local name=$1
    shift
    [[ -d $root/build/$name ]] || say "building in build/$name"
    # Each message of progress would start a process.
    quietly cmake -S "$root" -B "$root/build/$name" -DCMAKE_RULE_MESSAGES=OFF "$@" ||
        die "CMake could not configure build/$name"
    quietly cmake --build "$root/build/$name" --parallel "$jobs" --target "${build_target:-all}" ||
        die "the build in build/$name failed"
}

# Puts a library of build/preload first in this shell's programs. LD_PRELOAD cannot hold a path with a space.
preload_by_name() {
    export LD_LIBRARY_PATH=$root/build/preload${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} LD_PRELOAD=$1${LD_PRELOAD:+:$LD_PRELOAD}
}

# preload NAME: builds test/runner/NAME.c, and puts it in front of the driver.
preload() {
    mkdir -p "$root/build/preload"
    quietly "${CC:-cc}" -D_GNU_SOURCE -DCL_TARGET_OPENCL_VERSION=120 -shared -fPIC \
        -o "$root/build/preload/lib$1.so" "$root/test/runner/$1.c" -ldl || die "could not build test/runner/$1.c"
    preload_by_name "lib$1.so"
}

sanitizer_options() {
    # NVIDIA's driver maps memory into the shadow gap, and the tests ask for more memory than there is.
    # PoCL's LLVM replaces the signal stack, which the sanitizer would then try to free.
    export ASAN_OPTIONS=protect_shadow_gap=0:allocator_may_return_null=1:use_sigaltstack=0:${ASAN_OPTIONS:-}
    export LSAN_OPTIONS=suppressions=\"$root/scripts/leaks.supp\":print_suppressions=0:${LSAN_OPTIONS:-}
    export UBSAN_OPTIONS=print_stacktrace=1:${UBSAN_OPTIONS:-}
}
