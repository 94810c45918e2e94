# shellcheck shell=bash
# The OpenCL drivers of scripts/test --drivers. Each has a folder in build/drivers, and none is installed where other
# programs would see its device. Source this after common.sh.

# shellcheck disable=SC2034 # for scripts/test
all_drivers=(pocl pocl-newest intel rusticl no-f64)

# Each of these is given the driver's folder, and leaves an .icd file in its etc/OpenCL/vendors.

link_system_pocl() {
    compgen -G '/etc/OpenCL/vendors/*pocl*.icd' >/dev/null ||
        die "install your system's PoCL, which on Debian and Ubuntu is pocl-opencl-icd"
    mkdir -p "$1/etc/OpenCL/vendors"
    ln -s /etc/OpenCL/vendors/*pocl*.icd "$1/etc/OpenCL/vendors"
}

# install_from_conda_forge FOLDER PACKAGE
install_from_conda_forge() {
    has_command micromamba ||
        die "$2 comes from conda-forge; install micromamba, put it on PATH, and run this again"
    say "installing $2 in ${1#"$root"/}"
    quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "$2" ||
        die "could not install $2"
}

# What the package depends on is installed as usual, since Rusticl looks for its built-in functions only in /usr.
unpack_rusticl() {
    has_command apt-get || die "Rusticl comes from the package mesa-opencl-icd, so it needs Debian or Ubuntu"
    say "unpacking mesa-opencl-icd in ${1#"$root"/}"
    mkdir -p "$1"
    quietly env --chdir "$1" apt-get download mesa-opencl-icd ||
        die "could not download mesa-opencl-icd; run apt-get update, and then this again"
    local package missing=()
    for package in $(dpkg-deb --field "$1"/*.deb Depends | sed -E 's/ *[(|:][^,]*//g; s/,//g'); do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
    dpkg-deb --extract "$1"/*.deb "$1" || die "could not unpack mesa-opencl-icd"
    compgen -G "$1/usr/lib/*/libRusticlOpenCL.so.1" >"$1/rusticl.icd" || die "this release of Mesa has no Rusticl"
    rm "$1"/etc/OpenCL/vendors/*.icd
    mv "$1/rusticl.icd" "$1/etc/OpenCL/vendors"
}

# install_driver NAME: makes sure of it. The mark is written last, so a half-made one is made again.
install_driver() {
    local folder=$root/build/drivers/$1
    [[ ! -e $folder/complete ]] || return 0
    rm -rf "$folder"
    case $1 in
    pocl | no-f64) link_system_pocl "$folder" ;;
    pocl-newest) install_from_conda_forge "$folder" pocl-cpu ;;
    intel) install_from_conda_forge "$folder" intel-opencl-rt ;;
    rusticl) unpack_rusticl "$folder" ;;
    esac
    touch "$folder/complete"
}

# select_driver NAME: makes it the only one that this shell's programs see.
select_driver() {
    unset OCL_ICD_FILENAMES TILEFIRE_DEVICE
    export OCL_ICD_VENDORS=$root/build/drivers/$1/etc/OpenCL/vendors
    case $1 in
    intel) # NumPy would load the system's C++ library first, which may be too old for it
        mkdir -p "$root/build/preload"
        ln -sf "$root/build/drivers/intel/lib/libstdc++.so.6" "$root/build/preload/libnewer_cxx.so"
        preload_by_name libnewer_cxx.so
        ;;
    rusticl) # Mesa 22 takes the first of these, and later releases the second
        export LP_CL=1 RUSTICL_ENABLE=llvmpipe MESA_SHADER_CACHE_DIR=$root/build/kernels/mesa
        mkdir -p "$MESA_SHADER_CACHE_DIR"
        ;;
    no-f64) preload hide_f64 ;;
    esac
}
