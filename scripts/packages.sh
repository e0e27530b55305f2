# Sourced by the other scripts.

# Installs those of the named Debian packages that are missing. Fails if it may not.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, where these would be installed: $*" >&2
    return 3
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    as_root=(sudo)
    if ! { sudo -n true || { [[ -t 0 ]] && sudo -v; }; } 2>/dev/null; then
      echo "Packages are missing. An administrator can run: apt-get install ${missing[*]}" >&2
      return 3
    fi
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Takes the libraries from environment.yml instead, in build/conda.
use_conda() {
  local prefix=$PWD/build/conda conda
  if ! cmp -s environment.yml "$prefix/environment.yml"; then
    if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
      echo "With micromamba, mamba or conda on PATH, the libraries would come from conda-forge" >&2
      return 0
    fi
    echo "Installing the libraries from conda-forge in $prefix" >&2
    rm -rf "$prefix"
    "$conda" env create --yes --quiet --prefix "$prefix" --file environment.yml >&2
    cp environment.yml "$prefix"
  fi
  export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix PKG_CONFIG_PATH=$prefix/lib/pkgconfig
}
