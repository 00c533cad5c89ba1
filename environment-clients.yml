# The unmodified clients that `./dev test clients` connects with. scripts/clients.sh installs them.
name: tarn-clients
channels:
  - conda-forge
  - nodefaults
dependencies:
  - maven=3.9
  - openjdk=17
  - psqlodbc=17_00_0002
  - pyodbc=5
  - pytest=9.1
  - python=3.12
  - pip
  - pip:
      - adbc-driver-flightsql==1.13.0
      - dbt-core==1.11.17
      - dbt-trino==1.11.0
      - duckdb==1.5.1
      - pandas==2.3.3
      - polars==2.2.0
      - psycopg[binary]==3.3.11
      - pyarrow==27.0.0
      - sqlalchemy==2.0.44
      - trino==0.341.0
