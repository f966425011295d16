# All that builds and tests Plyboard, without root. The scripts make this environment in build/conda
# where they cannot use apt. By hand: micromamba create -f environment.yml
name: plyboard
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building.
  - gcc
  - gxx
  - cmake >=3.25
  - ninja
  - ccache
  - pkg-config
  - cereal
  - cli11
  - eigen
  - fmt
  - icu
  - libboost-devel >=1.81
  - libedit
  - libhwy
  - nlohmann_json
  - openmpi
  - spdlog
  - sqlite
  - sqlitecpp
  - yaml-cpp
  - zstd
  # The Python package.
  - python >=3.10
  - numpy
  - pip
  - pybind11
  - scikit-build-core
  # The tests.
  - chess
  - gmock
  - gtest
  - mypy
  - nodejs
  - pytest
  - pytest-xdist
  - rapidcheck
  - websocket-client
