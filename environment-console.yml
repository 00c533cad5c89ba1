# What builds, lints and tests the web console. scripts/console.sh installs it, and then the packages
# of console/package-lock.json.
name: tarn-console
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24
