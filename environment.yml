# Everything needed to build, lint and test Tarn. `./dev` installs it.
name: tarn
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - gxx_linux-64=14.4
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - mold=2.40
  - pkg-config=0.29
  # Libraries. DuckDB's headers come from its source release: see scripts/setup.sh.
  - libduckdb=1.5.1
  - libarrow=23.0.1
  - libarrow-flight-sql=23.0.1
  - libparquet=23.0.1
  - aws-sdk-cpp=1.11.747
  - cli11=2.7
  - croaring=4.7
  - expat=2.8
  - fmt=12.2
  - icu=78
  - libboost-headers=1.91
  - libcurl=8
  - libedit=3.1
  - libpq=18
  - libsodium=1.0
  - libsqlite=3
  - libthrift=0.22
  - libzip=1.12
  - nlohmann_json=3.12
  - openssl=3
  - orc=2.3
  - prometheus-cpp=1.3
  - simdjson=4.6
  - xxhash=0.8
  - yaml-cpp=0.8
  - zlib=1.3
  # Lint
  - clang-22=22.1
  - clang-tools=22.1
  - mypy=1.20
  - ruff=0.16
  - shellcheck=0.11
  # Tests, and the peers they run against
  - compiler-rt22=22.1 # libFuzzer
  - gtest=1.17
  - gmock=1.17
  - minio-client=2025.08.13.08.35.41
  - minio-server=2025.01.20.14.49.07
  - openpyxl=3.1
  - postgresql=18
  - python=3.12
  - pytest=9.1
  - pytest-xdist=3
  - wrk=4.2
  - pip
  - pip:
      - duckdb==1.5.1
      - fastavro==1.14.0
      - openapi-spec-validator==0.7.2
      - pyarrow==27.0.0
      - pyiceberg[pyarrow,s3fs]==0.11.1
      - tpchgen-cli==4.0.0
