# The whole workflow runs in this one environment. From the top of a checkout:
#   conda env create --file envs/environment.yaml && conda activate veilcheck
name: veilcheck
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      # conda runs pip in this file's folder.
      - --constraint constraints.txt
      - --editable ..
